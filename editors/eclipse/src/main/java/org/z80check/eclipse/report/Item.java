package org.z80check.eclipse.report;

import java.util.List;

/** What gets a row in the view, and perhaps a marker. */
public sealed interface Item extends Located permits Outcome, Finding, Routine, Hazard, Paired, InputError, Caveat {
    String title();

    /** The lines to show below the title. */
    List<String> details();

    Severity severity();

    /** The rows below it. */
    default List<? extends Item> children() {
        return List.of();
    }

    enum Severity {
        FINE,
        WARNING,
        ERROR
    }
}
