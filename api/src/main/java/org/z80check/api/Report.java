package org.z80check.api;

import java.util.List;

/** The outcome of checking a routine. Its {@code toString} is the text that the command prints. */
public interface Report {
    /** The answer. */
    enum Verdict {
        /** No input breaks the contract. */
        PROVED,
        /** None of the cases that ran broke it. */
        PASSED,
        /** There are faults. */
        FAILED,
        /** A proof reached no answer, or the run was stopped when it had barely started. */
        UNKNOWN
    }

    /** The answer. */
    Verdict verdict();

    /** How many cases ran. */
    long cases();

    /** What it found, each with the smallest case that it found for it. */
    List<Fault> faults();

    /** Everything else, as {@code --json} writes it. */
    String toJson();
}
