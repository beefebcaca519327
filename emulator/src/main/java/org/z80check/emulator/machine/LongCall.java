package org.z80check.emulator.machine;

import java.util.Arrays;
import org.eclipse.collections.api.list.primitive.IntList;
import org.z80check.emulator.isa.Register;

/** Watches a call that has run for very long. By Brent's method, it sees when the whole machine is back in an old state. */
final class LongCall {

    private static final int STEPS_BETWEEN_LOOKS = 1 << 16;

    private final Machine machine;
    private final long[] registers = new long[Register.PC.slot() + 1];
    private final int[] cells;
    private int noiseReads = -1;
    private IntList banks = Banking.AS_ON_ENTRY;
    private long steps;
    private int lastDifference;

    LongCall(Machine machine) {
        this.machine = machine;
        cells = new int[machine.cells().length];
    }

    /** Call it after each instruction. */
    boolean repeats() {
        if (++steps % STEPS_BETWEEN_LOOKS == 0 && machine.isRunEnding()) {
            throw new AbandonedCaseException();
        }
        if (Long.bitCount(steps) == 1) {
            System.arraycopy(machine.slots(), 0, registers, 0, registers.length);
            System.arraycopy(machine.cells(), 0, cells, 0, cells.length);
            noiseReads = machine.noiseReads();
            banks = machine.banks();
            return false;
        }
        if (!Arrays.equals(registers, 0, registers.length, machine.slots(), 0, registers.length)
                || noiseReads != machine.noiseReads()
                || cells[lastDifference] != machine.cells()[lastDifference]) {
            return false;
        }
        int difference = Arrays.mismatch(cells, machine.cells());
        lastDifference = Math.max(0, difference);
        return difference < 0 && banks.equals(machine.banks());
    }
}
