package org.z80check.api;

import java.util.Map;

/**
 * One case: its inputs, its layout, and the garbage in all that the contract does not declare. It is immutable, and
 * its {@code toString} gives the words that {@code z80check trace} and {@code z80check corpus add} take.
 */
public interface Inputs extends Values {
    /**
     * A copy with another value for an input, or for garbage such as {@code flag.c} or {@code d}.
     *
     * @throws UnusableInputException if the name is unknown, the value is out of range, or the program fixes it
     */
    Inputs with(String name, long value);

    /** Every input and table entry, in the contract's order. */
    Map<String, Long> asMap();
}
