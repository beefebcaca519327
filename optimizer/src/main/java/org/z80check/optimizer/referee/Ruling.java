package org.z80check.optimizer.referee;

import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.optimizer.result.Expense;
import org.z80check.optimizer.sift.Occasion;

/** What a proof has made of a variant. */
public sealed interface Ruling {
    /** Its {@code extremes} are calls that take the variant longest. */
    record Proved(Expense expense, String grounds, ImmutableList<String> restsOn, ImmutableList<Occasion> extremes)
            implements Ruling {}

    record Refuted(ImmutableList<Occasion> counterexamples) implements Ruling {}

    /** It is right, but a label in it that counts as a routine now stands for something else. */
    record Misnamed() implements Ruling {}

    /** The program no longer assembles as it did, as when the variant is too large for its place. */
    record Misfit(String reason) implements Ruling {}

    record Undecided(String reason) implements Ruling {}
}
