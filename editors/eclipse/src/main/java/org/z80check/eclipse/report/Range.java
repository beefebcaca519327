package org.z80check.eclipse.report;

import org.jspecify.annotations.Nullable;

/** T-states. Unless it is exact, no call passes its ends, and perhaps none reaches them. */
public record Range(long min, @Nullable Long max, boolean exact) {
    String text() {
        return max == null
                ? min + " or more T-states (unbounded)"
                : min + (max == min ? "" : " to " + max) + " T-states" + (exact ? "" : " (bounds)");
    }
}
