package org.z80check.optimizer.sift;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.z80check.emulator.isa.Register;
import org.z80check.optimizer.code.Label;
import org.z80check.optimizer.code.Traffic;

/** A start, and how some code must end from there. Threads share one. */
public final class Example {
    final Situation start;
    final Label exit;
    final int cursor;
    final long[] registers;
    /** For each register, the bits that matter. */
    final int[] care;
    /** The registers that matter, and those of them that do not end as they start. */
    final long cared;

    final long altered;
    /** The only cells that may be written beside the stack's, each with its value and the bits of it that matter. */
    final int[] cells;

    final int[] values;
    final int[] cellCare;
    final long cycles;
    private long restCycles;
    private int repeats = 1;

    /** As the machine has just ended. {@code writable} are cells that it may not have written. */
    Example(QuickMachine ended, int[] care, IntUnaryOperator cellCare, IntSet writable) {
        start = ended.start();
        exit = ended.exit();
        cursor = ended.cursor();
        registers = ended.registers();
        cycles = ended.cycles();
        this.care = care.clone();
        cared = Traffic.select(Traffic.TRACKED, slot -> care[slot] != 0);
        altered = Traffic.select(cared, slot -> registers[slot] != start.registers[slot]);
        cells = ended.written()
                .toSet()
                .withAll(writable)
                .reject(cell -> cell >= start.floor && cell < Math.min(start.sp(), registers[Register.SP.slot()]))
                .toSortedArray();
        values = IntStream.of(cells).map(ended::peek).toArray();
        this.cellCare = IntStream.of(cells).map(cellCare).toArray();
    }

    /** Makes it one of so many visits to a window, in a call that takes so many T-states in all. */
    void placeIn(long callCycles, int visits) {
        repeats = visits;
        restCycles = callCycles - visits * cycles;
    }

    /** What the whole call would take, if the code took so many T-states. */
    public long callCycles(long own) {
        return restCycles + repeats * own;
    }

    public long cycles() {
        return cycles;
    }

    public int repeats() {
        return repeats;
    }

    public long cared() {
        return cared;
    }

    /** The registers that matter and that the code changes. */
    public long altered() {
        return altered;
    }

    public int before(int slot) {
        return (int) start.registers[slot];
    }

    public int after(int slot) {
        return (int) registers[slot];
    }

    public Label exit() {
        return exit;
    }

    int careOf(int cell, int otherwise) {
        int index = Arrays.binarySearch(cells, cell);
        return index < 0 ? otherwise : cellCare[index];
    }
}
