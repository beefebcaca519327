package org.z80check.eclipse.report;

import java.util.List;

/** A warning that a run may not show what the user asked about. */
public record Caveat(String file, String title, List<String> details) implements Item {
    @Override
    public Severity severity() {
        return Severity.WARNING;
    }
}
