package org.z80check.optimizer.sift;

import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.Observer;
import org.z80check.fuzz.Dice;
import org.z80check.kernel.problem.Harness;

/** One call of the original, on the interpreter. Occasions may share a machine, so one thread runs them all. */
public interface Occasion {
    Harness harness();

    Machine machine();

    /** One that has some of the same inputs, in the same layout. */
    Occasion near(Dice dice);

    /** It tells whether the routine returned, and kept every rule. */
    boolean run(Observer observer);

    /** Just after a run: the bits of a register that a variant must leave as the original has. */
    int care(Register register);

    /** The same for a cell. */
    int care(int cell);

    /** Whether an interrupt's handler is known to use a cell, where no contract says what interrupts may see. */
    default boolean isShared(int cell) {
        return false;
    }

    /** Whether a variant may use memory that the original has left alone in this call, and more stack. */
    boolean isRoomy();
}
