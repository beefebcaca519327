package org.z80check.api;

import java.util.List;

/** What one case did. Its {@code toString} tells the case and each fault. */
public interface Call {
    /** The case, with any table values that the program fixes. */
    Inputs inputs();

    /**
     * The value on return of an output, input or scratch variable. A {@code bool} is 0 or 1.
     *
     * @throws IllegalStateException if the routine did not return
     */
    long get(String name);

    /**
     * The value on return of a register, pair or flag, such as {@code a}, {@code hl} or {@code flag.c}.
     *
     * @throws IllegalStateException if the routine did not return
     */
    int register(String name);

    /** The T-states that it took. */
    long cycles();

    /** Each way in which it broke the contract. It is empty if it kept it. */
    List<Fault> faults();
}
