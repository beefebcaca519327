package org.z80check.api;

/** The inputs and table entries of one case. */
public interface Values {
    /**
     * The value of one that is named as in the contract, such as {@code p1.x} or {@code widths[1]}.
     *
     * @throws UnusableInputException if there is none of that name
     */
    long get(String name);
}
