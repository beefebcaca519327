package org.z80check.optimizer.sift;

import java.util.function.IntUnaryOperator;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.primitive.IntIntMap;
import org.z80check.emulator.isa.Register;

/** The state that some code starts from. Threads share one. */
final class Situation {
    /** For a cell that is no input, and that the original does not read. A wrong address then shows, even where the result comes out right. */
    static final int BARRED = -1;

    final long[] registers;
    final int[] names;
    final IntIntMap known;
    final IntUnaryOperator elsewhere;
    final Script script;
    /** The next of the script's excursions. */
    final int cursor;
    /** The lowest cell of the stack. */
    final int floor;

    /** A call's excursions, each with a digest of what the original gave it. */
    static final class Script {
        final ImmutableList<Excursion> excursions;
        final long[] digests;

        Script(ImmutableList<Excursion> excursions) {
            this.excursions = excursions;
            digests = new long[excursions.size()];
        }

        /** The first from an index on that no variant may leave out. */
        int nextNeeded(int from) {
            int index = from;
            while (index < digests.length && excursions.get(index).optional) {
                index++;
            }
            return index;
        }
    }

    Situation(
            long[] registers,
            int[] names,
            IntIntMap known,
            IntUnaryOperator elsewhere,
            Script script,
            int cursor,
            int floor) {
        this.registers = registers;
        this.names = names;
        this.known = known;
        this.elsewhere = elsewhere;
        this.script = script;
        this.cursor = cursor;
        this.floor = floor;
    }

    int read(int cell) {
        int value = known.getIfAbsent(cell, BARRED);
        return value != BARRED ? value : elsewhere.applyAsInt(cell);
    }

    int sp() {
        return (int) registers[Register.SP.slot()];
    }
}
