package org.z80check.proof.symbolic;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.machine.Wiring;

/** Follows the loops in which a routine waits for the screen. */
final class Waits {
    private static final long STEPS_PER_TABLE = 2;

    /** In passes of a loop. Two frames of the tightest loop on LY have fewer. */
    private static final int LONGER_THAN_ANY_WAIT = 8192;

    private final Wiring.Phase phase;

    private final PhaseTables tables;

    /** The first test after an interrupt may be of a value that was read before it, which no table has. */
    private final int freeTests;

    Waits(Wiring.Phase phase, Unknowns unknowns, boolean hasInterrupts) {
        freeTests = hasInterrupts ? 3 : 0;
        this.phase = phase;
        tables = unknowns.tables(phase);
    }

    /** What its work has been worth, in instructions. */
    long steps() {
        return STEPS_PER_TABLE * tables.computed();
    }

    /** Paths that have waited for longer catch up first, so that only those in one pass of an outer loop join. */
    ImmutableIntList order(State state, ImmutableIntList ranks) {
        return IntLists.immutable
                .of((int) requireNonNull(state.slot(phase.progress().slot())).min())
                .newWithAll(ranks);
    }

    void branch(State state, Expr condition) {
        state.tests +=
                tables.count(condition) == phase.period() && tables.count(condition.not()) == phase.period() ? 1 : 0;
    }

    /**
     * Whether a path that has jumped back goes on, unless that is for the decider to say. Questions about a path that has
     * waited are hard, so it is asked only about other tests, or to {@code probe} a loop that seems endless.
     */
    Optional<Boolean> goesOn(State state, boolean probe) {
        int before = tables.count(state.feasible.holds());
        int now = tables.count(state.guard.holds());
        if (now == 0) {
            return Optional.of(false);
        } else if (state.tests > freeTests || (probe && now == before && state.backwardJumps >= LONGER_THAN_ANY_WAIT)) {
            state.tests = 0;
            return Optional.empty();
        }
        state.feasible = state.guard;
        return Optional.of(true);
    }

    /** An access that is safe in every phase that leads to it needs no question about the whole path. */
    void clearMistimed(State state) {
        Expr raised = requireNonNull(state.slot(phase.mistimed().slot()));
        if (!raised.isConstant() && tables.count(state.guard.holds().and(raised)) == 0) {
            state.set(phase.mistimed(), Expr.ZERO);
        }
    }
}
