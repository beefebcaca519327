package org.z80check.proof.symbolic;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.z80check.emulator.ir.Expr;

/** Finds the loops that suit {@link Latecomers}. It takes two rounds to tell, and those are best not kept, so the run then starts again. */
final class Staggering {

    private static final int MANY_ADDRESSES = 32;

    /** One more loop has been found. */
    static final class Found extends RuntimeException {
        Found() {
            super(null, null, false, false);
        }
    }

    /** A path after its first round of a loop, and {@link Paths#addressesTried} by then. */
    private record FirstRound(State state, long addresses) {}

    private final Map<Integer, ImmutableList<PairStep>> loops;
    private final SymbolicBus.World world;
    private final Map<Integer, FirstRound> firstRounds = new HashMap<>();
    private final MutableIntIntMap rounds = IntIntMaps.mutable.empty();

    /** {@code loops} has those found so far, by their heads in the usual layout. */
    Staggering(Map<Integer, ImmutableList<PairStep>> loops, SymbolicBus.World world) {
        this.loops = loops;
        this.world = world;
    }

    /** It gives something if the path is coming into such a loop. */
    Optional<Latecomers> at(State state) {
        if (loops.isEmpty() && !state.hasGoneRound) {
            return Optional.empty();
        }
        int head = world.harness().listing().inUsualLayout(state.pc);
        ImmutableList<PairStep> known = loops.get(head);
        if (known == null && state.hasGoneRound) {
            watch(head, state);
        }
        return known == null || state.hasGoneRound
                ? Optional.empty()
                : Lateness.of(state, known, world.paths().admits()).map(lateness -> new Latecomers(state, lateness));
    }

    private void watch(int head, State state) {
        int round = rounds.addToValue(head, 1);
        long addresses = world.paths().addressesTried();
        FirstRound first = firstRounds.remove(head);
        if (round == 1) {
            firstRounds.put(head, new FirstRound(state.fork(Expr.ONE), addresses));
        } else if (first != null && addresses - first.addresses() >= MANY_ADDRESSES) {
            ImmutableList<PairStep> steps = PairStep.between(first.state(), state);
            if (Lateness.of(state, steps, world.paths().admits()).isPresent()) {
                loops.put(head, steps);
                throw new Found();
            }
        }
    }
}
