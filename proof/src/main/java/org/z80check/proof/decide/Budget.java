package org.z80check.proof.decide;

import java.time.Duration;

/**
 * The work that a proof may take. It is counted, not timed, so that verdicts repeat.
 *
 * @param solver in Z3's resource units, of which it does one to a few million a second; 0 means not to use it
 * @param enumeration in operations, of which a core does a few billion a second
 * @param steps instructions run symbolically, in one layout
 */
public record Budget(long solver, long enumeration, long steps) {
    public static final Budget SHORT = new Budget(12_000_000, 3_000_000_000L, 150_000);
    public static final Budget AFTER_A_FAILURE = new Budget(1_500_000, 100_000_000, 20_000);
    private static final long OPERATIONS_PER_MILLISECOND = 4_000_000;
    private static final long MOST_STEPS = 3_000_000;

    /** For a run that the clock will end. It starts no enumeration that could not finish. */
    public static Budget lasting(Duration time, int threads) {
        return new Budget(Long.MAX_VALUE / 2, time.toMillis() * OPERATIONS_PER_MILLISECOND * threads, MOST_STEPS);
    }

    /** For exact cycles, which can be far harder than the proof, and matter less. */
    public Budget forCosts() {
        return new Budget(Math.min(solver / 4, 2 * SHORT.solver), enumeration, steps);
    }

    public static Budget enumerationOnly() {
        return new Budget(0, Long.MAX_VALUE / 2, MOST_STEPS);
    }
}
