package org.z80check.workflow.job;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** Whether a run tries for proofs, and where it keeps them. */
public sealed interface Proving {

    Proving AFRESH = new Afresh();
    Proving NEVER = new Never();

    /** No proof is reused or kept. */
    record Afresh() implements Proving {}

    /** It only runs cases. */
    record Never() implements Proving {}

    /** Proofs are reused from this folder, and kept there. {@code givenTime} is the user's, whatever reading has left of it. */
    record Cached(Path folder, Optional<Duration> givenTime) implements Proving {}
}
