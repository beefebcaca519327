package org.z80check.kernel.result;

import java.util.OptionalDouble;
import org.z80check.kernel.problem.Case;

/**
 * T-states and bytes of stack, over cases that returned. If {@code exact}, the extremes hold for every input, and
 * otherwise only for those sampled. The mean is always sampled, over random cases.
 */
public record Costs(Extreme best, Extreme worst, OptionalDouble meanCycles, int stack, boolean exact) {
    /** A number of T-states, and a case that takes them. */
    public record Extreme(long cycles, Case witness) {}
}
