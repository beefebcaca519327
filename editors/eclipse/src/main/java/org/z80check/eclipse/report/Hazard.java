package org.z80check.eclipse.report;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A danger in a surveyed routine, with an input that shows it. */
public record Hazard(
        String kind,
        String summary,
        @Nullable String file,
        int line,
        String label,
        String instruction,
        Map<String, Long> inputs)
        implements Item {
    @Override
    public String title() {
        return kind.replace('-', ' ') + ": " + summary;
    }

    @Override
    public List<String> details() {
        return List.of(Words.input(inputs), cite() + "   " + instruction);
    }

    @Override
    public Severity severity() {
        return Severity.WARNING;
    }

    Problem problemIn(String routine) {
        return new Problem(this, routine + ": " + title() + "\n" + Words.input(inputs));
    }
}
