package org.z80check.emulator.machine;

/** Why a call stopped. */
public enum Ending {
    RETURNED,
    TIMEOUT,
    HALTED,
    ILLEGAL_INSTRUCTION,
    NO_PROGRAM,
    UNDEFINED_NAME
}
