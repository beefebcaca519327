package org.z80check.proof.symbolic;

import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.z80check.emulator.ir.Expr;

/**
 * Lets each case into a loop only once the running path has come to where that case starts. The pointers are then numbers in every round.
 * With all cases in step, each round could touch every cell, which would take the square of the buffer's length.
 */
final class Latecomers {

    private final State start;
    private final Lateness lateness;

    /** The cases that are still held back, the next one last. */
    private final MutableIntList held;

    private long round;

    /** Cells that come to those of the start for every case that is still held back. */
    private Cells settled;

    /** It takes over all the cases of a path at the head of a loop. */
    Latecomers(State start, Lateness lateness) {
        this.start = start;
        this.lateness = lateness;
        long[] rounds = lateness.rounds();
        held = IntLists.mutable.withAll(IntStream.range(0, rounds.length)).sortThisBy(each -> -rounds[each]);
        round = rounds[held.getLast()];
        settled = start.cells().copy();
    }

    State start() {
        return start;
    }

    boolean isEmpty() {
        return held.isEmpty();
    }

    /** The path of the case that is next. */
    State release() {
        int index = held.removeAtIndex(held.size() - 1);
        State one = start.fork(lateness.condition(index));
        lateness.registers().forEach((register, values) -> one.set(register.variable(), Expr.of(values[index])));
        return one;
    }

    /** Joins the cases of this round into a path that is at the start's point, and says for how many cells it has had to choose. */
    int admit(State running, SymbolicBus.World world) {
        int choices = 0;
        while (held.notEmpty() && lateness.rounds()[held.getLast()] == round) {
            IntList changed = settled.differences(running.cells());
            running.join(release(), changed, true, world);
            settled = running.cells().copy();
            choices += changed.size();
        }
        round++;
        return choices;
    }

    /** Those that no path has come for, as one. */
    State rest() {
        return start.fork(Expr.any(held.collect(lateness::condition)));
    }
}
