package org.z80check.optimizer.code;

/** A label or an instruction. */
public sealed interface Line permits Label, Instruction {
    /** The origin of a line that the search has made. */
    int FRESH = -1;

    /** The number of the original's instruction that it is, was made from, or stands before. */
    int origin();

    /** Whether it must stay as it is, once, and next to any frozen neighbours. */
    boolean frozen();
}
