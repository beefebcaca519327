package org.z80check.kernel.result;

import java.util.Locale;
import java.util.stream.Stream;
import org.eclipse.collections.api.list.ListIterable;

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

    /** A fault that was found counts for more than an answer that was not. */
    public static Verdict worst(ListIterable<Verdict> verdicts) {
        return Stream.of(FAILED, UNKNOWN, PASSED)
                .filter(verdicts::contains)
                .findFirst()
                .orElse(PROVED);
    }

    public int exitCode() {
        return exitCode;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
