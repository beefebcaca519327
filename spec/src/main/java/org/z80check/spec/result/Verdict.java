package org.z80check.spec.result;

import java.util.Locale;

/** The answer, and the exit code that goes with it. */
public enum Verdict {
    PROVED(0),
    PASSED(0),
    FAILED(1),
    UNKNOWN(3);

    private final int exitCode;

    Verdict(int exitCode) {
        this.exitCode = exitCode;
    }

    public int exitCode() {
        return exitCode;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
