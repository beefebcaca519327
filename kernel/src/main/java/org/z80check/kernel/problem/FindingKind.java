package org.z80check.kernel.problem;

import java.util.Locale;

/** The kinds of finding. */
public enum FindingKind {
    WRONG_RESULT,
    CLOBBERED_REGISTER,
    CLOBBERED_MEMORY,
    STRAY_WRITE,
    BAD_RETURN,
    TIMEOUT,
    ILLEGAL_INSTRUCTION,
    STRAY_IO,
    OVER_BUDGET;

    /** Whether its findings are grouped by instruction, so that there can be any number of them. */
    public boolean isStray() {
        return this == STRAY_WRITE || this == STRAY_IO;
    }

    /** Its name in reports, such as {@code wrong-result}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
