package org.z80check.api.internal;

import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.machine.Edge;
import org.z80check.proof.Proof;
import org.z80check.spec.result.Costs;
import org.z80check.spec.result.Verdict;

/** What a search amounts to if it found no fault: a verdict, its grounds, and what a proof has added. */
public record Standing(
        Verdict verdict,
        String grounds,
        Optional<Costs> exactCosts,
        ImmutableList<Edge> edges,
        long unreachableBoundaries) {
    /** {@code why} says why there is no proof. */
    public static Standing passed(String why) {
        return new Standing(Verdict.PASSED, why, Optional.empty(), Lists.immutable.empty(), 0);
    }

    /** So few cases are no pass. */
    Standing barelyStarted(long cases) {
        return new Standing(
                Verdict.UNKNOWN,
                "the run had barely started when it was stopped, after " + cases + (cases == 1 ? " case" : " cases")
                        + ". Give it more --time",
                exactCosts,
                edges,
                unreachableBoundaries);
    }

    /** {@code otherwise} is the verdict if the proof is not complete. */
    static Standing of(Proof proof, Verdict otherwise) {
        return new Standing(
                proof.complete() ? Verdict.PROVED : otherwise,
                proof.grounds(),
                proof.costs(),
                proof.edges(),
                proof.unreachableBoundaries());
    }
}
