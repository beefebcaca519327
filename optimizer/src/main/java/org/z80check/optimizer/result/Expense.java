package org.z80check.optimizer.result;

import org.z80check.analysis.result.CycleRange;

/**
 * What a routine costs.
 *
 * @param cycles if not exact, they are sampled under a contract, and bounds without one
 */
public record Expense(int bytes, CycleRange cycles) {
    /** One with no bound counts as the longest. */
    public long worst() {
        return cycles.max().orElse(Long.MAX_VALUE);
    }
}
