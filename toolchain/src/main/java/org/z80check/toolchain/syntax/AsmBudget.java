package org.z80check.toolchain.syntax;

import java.util.Arrays;
import org.z80check.base.Location;

/** How much of each limit one source has used. */
public final class AsmBudget {
    private final long[] spent = new long[AsmLimits.values().length];

    /** What a pass builds is dropped after it, so the next starts afresh. Only work adds up. */
    public AsmBudget forAnotherPass() {
        Arrays.fill(spent, AsmLimits.OUTPUT_BYTES.ordinal(), spent.length, 0);
        return this;
    }

    public void spend(AsmLimits limit, long amount, Location location) {
        spent[limit.ordinal()] += amount;
        limit.check(spent[limit.ordinal()], location);
    }
}
