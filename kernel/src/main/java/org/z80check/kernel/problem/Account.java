package org.z80check.kernel.problem;

/** A rule's words for what went wrong, such as {@code expected hit (A) = 1, got 0}, and the values behind them. */
public record Account(String summary, Culprit culprit, Discrepancies values) {
    public Account(String summary, Culprit culprit) {
        this(summary, culprit, Discrepancies.NONE);
    }
}
