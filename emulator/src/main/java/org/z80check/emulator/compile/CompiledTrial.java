package org.z80check.emulator.compile;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Machine;

/** A trial as bytecode. Generated classes extend this. */
public abstract class CompiledTrial {
    /** What generated code returns in place of a next node. */
    static final int RETURNED = -1;

    static final int TIMED_OUT = -2;
    static final int GAVE_UP = -3;

    /** The bytes whose values the code has built in. */
    final BitSet compiledBytes;

    CompiledTrial(BitSet compiledBytes) {
        this.compiledBytes = compiledBytes;
    }

    /**
     * Runs the case that the machine has begun. It gives null if the case left the footprint, and the case must then
     * begin again on the interpreter.
     */
    public final @Nullable Ending run(Machine machine) {
        int outcome = execute(machine);
        return outcome == RETURNED ? Ending.RETURNED : outcome == TIMED_OUT ? Ending.TIMEOUT : null;
    }

    abstract int execute(Machine machine);
}
