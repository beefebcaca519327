package org.z80check.proof.symbolic;

import org.eclipse.collections.api.list.primitive.IntList;
import org.jspecify.annotations.Nullable;

/**
 * The paths that wait at one point, as one. Each round of a loop over a buffer sends one more to its exit, with one more cell
 * written. To choose afresh for every cell each time would take the square of the buffer's length.
 */
final class Rendezvous {
    private static final int FEW_JOINS = 3;
    private static final int FEW_CELLS = 16;

    private final State state;
    private int joins;

    /** What the joined cells come to for every case that is not among those joined so far. */
    private @Nullable Cells outside;

    Rendezvous(State first) {
        state = first;
    }

    State state() {
        return state;
    }

    /** Says for how many cells it has had to choose. */
    int admit(State other, SymbolicBus.World world) {
        IntList differing = (outside == null ? state.cells() : outside).differences(other.cells());
        boolean lasting =
                outside != null || (++joins > FEW_JOINS && differing.size() >= FEW_CELLS && world.open() == null);
        outside = lasting ? other.cells().copy() : null;
        state.join(other, differing, lasting, world);
        return differing.size();
    }
}
