package org.z80check.fuzz;

import org.z80check.kernel.run.Runner;

/** Ends a batch early once several of its cases have run wild, since those are far slower than the rest. */
public final class Patience {
    private static final long WHOLE = 4_000_000;
    private static final long LEAST_COST = WHOLE / 32;

    private long left = WHOLE;

    /** Takes note of the case that has just failed, and says whether to go on. */
    public boolean survives(Runner runner) {
        left -= runner.ranWild() ? Math.max(LEAST_COST, runner.work()) : 0;
        return left > 0;
    }
}
