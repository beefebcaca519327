package org.z80check.fuzz;

import org.z80check.emulator.machine.Ending;
import org.z80check.spec.run.Runner;

/** Ends a batch early once several of its cases have not returned, since those are far slower than the rest. */
public final class Patience {
    private static final int WHOLE = 32;
    private static final int COST_OF_A_TIMEOUT = 8;

    private int left = WHOLE;

    /** Takes note of the case that has just failed, and says whether to go on. */
    public boolean survives(Runner runner) {
        left -= runner.ending() == Ending.RETURNED ? 0 : runner.ending() == Ending.TIMEOUT ? COST_OF_A_TIMEOUT : 1;
        return left > 0;
    }
}
