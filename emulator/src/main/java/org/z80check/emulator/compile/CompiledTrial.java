package org.z80check.emulator.compile;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Event;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.Trial;
import org.z80check.emulator.machine.Watch;

/** A trial as bytecode. Generated classes extend this. */
public abstract class CompiledTrial {
    /** What generated code returns in place of a next node. */
    static final int RETURNED = -1;

    static final int TIMED_OUT = -2;
    static final int GAVE_UP = -3;

    /** The bytes whose values the code has built in. */
    final BitSet compiledBytes;

    private final Trial trial;

    CompiledTrial(Trial trial, BitSet compiledBytes) {
        this.trial = trial;
        this.compiledBytes = compiledBytes;
    }

    /**
     * Runs the case that the machine has begun. It gives null if the case left the footprint, or if a monitor ended it
     * on anything but the clock. The case must then begin again on the interpreter.
     */
    public final @Nullable Ending run(Machine machine) {
        machine.watch().use(trial);
        int outcome = GAVE_UP;
        try {
            outcome = execute(machine);
            if (outcome == TIMED_OUT) {
                machine.watch().raise(Event.CLOCK, 0, 0, Machine.UNCHECKED);
            }
            return outcome == RETURNED ? Ending.RETURNED : null;
        } catch (Watch.Ended e) {
            return outcome == TIMED_OUT ? e.ending() : null;
        }
    }

    abstract int execute(Machine machine);
}
