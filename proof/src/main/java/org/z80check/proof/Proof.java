package org.z80check.proof;

import java.util.Optional;
import java.util.OptionalDouble;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.machine.Consulted;
import org.z80check.emulator.machine.Edge;
import org.z80check.kernel.result.Costs;
import org.z80check.kernel.run.Tally;

/**
 * What a try at proof came to. If {@code complete}, the tally has every smallest failure, and so none means that
 * every rule holds. {@code grounds} then names the method, and otherwise says what was in the way.
 *
 * @param consulted if every rule holds, what that rests on in each layout that there is room for
 */
public record Proof(
        boolean complete,
        String grounds,
        Optional<Costs> costs,
        ImmutableList<Edge> edges,
        long unreachableBoundaries,
        ImmutableList<Consulted> consulted) {
    public static Proof none(String why) {
        return none(why, Lists.immutable.empty());
    }

    /** {@code edges} have been followed all the same. */
    public static Proof none(String why, ImmutableList<Edge> edges) {
        return new Proof(false, why, Optional.empty(), edges, 0, Lists.immutable.empty());
    }

    /** Its exact costs, with the mean of the cases that have run. */
    public Optional<Costs> costsWithMean(Tally tally) {
        OptionalDouble mean = tally.costs().map(Costs::meanCycles).orElse(OptionalDouble.empty());
        return costs.map(exact -> new Costs(exact.best(), exact.worst(), mean, exact.stack(), true));
    }
}
