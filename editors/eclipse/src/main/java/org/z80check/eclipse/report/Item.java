package org.z80check.eclipse.report;

import java.util.List;

/** What gets a row in the view, and perhaps a marker. */
public sealed interface Item extends Located permits Result, Finding, InputError, Caveat {
    String title();

    /** The lines to show below the title. */
    List<String> details();

    Severity severity();

    enum Severity {
        FINE,
        WARNING,
        ERROR
    }
}
