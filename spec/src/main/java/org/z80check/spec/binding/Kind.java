package org.z80check.spec.binding;

import java.util.Locale;

/** The kinds of finding. */
public enum Kind {
    WRONG_RESULT,
    CLOBBERED_REGISTER,
    CLOBBERED_MEMORY,
    STRAY_WRITE,
    BAD_RETURN,
    TIMEOUT,
    ILLEGAL_INSTRUCTION,
    STRAY_IO,
    OVER_BUDGET;

    /** Its name in reports, such as {@code wrong-result}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
