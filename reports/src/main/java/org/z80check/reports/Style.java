package org.z80check.reports;

import org.z80check.base.Printable;
import org.z80check.kernel.result.Verdict;

/** How text is dressed for a terminal. Every method makes its argument safe to print. */
public record Style(boolean colour) {
    String verdict(Verdict verdict, String text) {
        return paint(
                switch (verdict) {
                    case PROVED, PASSED -> "1;32";
                    case FAILED -> "1;31";
                    case UNKNOWN -> "1;33";
                },
                text);
    }

    String plain(String text) {
        return Printable.of(text);
    }

    String strong(String text) {
        return paint("1", text);
    }

    String faint(String text) {
        return paint("2", text);
    }

    String place(String text) {
        return paint("36", text);
    }

    String fault(String text) {
        return paint("1;31", text);
    }

    /** A line of a source, which keeps its tabs. */
    String code(String line) {
        return Printable.masked(line, "\t");
    }

    /** A line of a unified diff. */
    String changed(String line) {
        return colour && line.matches("[-+].*")
                ? "\033[" + (line.startsWith("+") ? "32" : "31") + "m" + code(line) + "\033[0m"
                : code(line);
    }

    String warning(String text) {
        return paint("1;33", "Warning: " + text);
    }

    private String paint(String attributes, String text) {
        return colour && !text.isEmpty() ? "\033[" + attributes + "m" + plain(text) + "\033[0m" : plain(text);
    }
}
