package org.z80check.kernel.problem;

import org.z80check.emulator.machine.Machine;

/**
 * Works out expected values that expressions cannot, and leaves them in slots that the rules
 * mention. Threads share one.
 */
public interface ExternalModel {
    /** The machine has a case's inputs and garbage. It returns about what the work cost, in T-states of compiled code. */
    long fill(Harness harness, Machine machine);
}
