package org.z80check.emulator.machine;

import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Form;

/** Watches the interpreter. */
public interface Observer {
    Observer NONE = new Observer() {};

    /** An instruction is about to run. It has no form if it is a stub. */
    default void instruction(int address, @Nullable Form form, Behaviour behaviour) {}

    /** Chooses a conditional instruction's arm. Only an experiment returns anything but {@code holds}. */
    default boolean branch(boolean holds) {
        return holds;
    }

    /** An access by the current instruction, with the value read or written. */
    default void access(Access.Kind kind, int address, int value) {}

    /** An interrupt has come after the last instruction. The routine will go on at an address. */
    default void interrupted(int resumeAt) {}

    /** The instruction has run, and the machine's cycles include it. */
    default void executed(int address, boolean taken, int next) {}
}
