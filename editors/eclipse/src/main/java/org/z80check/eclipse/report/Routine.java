package org.z80check.eclipse.report;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a surveyed routine reads, changes and costs, with all that it calls. */
public record Routine(
        String name,
        @Nullable String file,
        int line,
        int bytes,
        List<String> reads,
        List<String> changes,
        List<String> calls,
        @Nullable Integer stack,
        @Nullable Range cycles,
        boolean complete,
        List<Hazard> hazards,
        List<Remark> gaps,
        List<Remark> suspicions,
        List<Remark> needs)
        implements Item {

    public record Remark(String reason, @Nullable String file, int line, String label) implements Located {
        String text() {
            return reason + " (" + cite() + ")";
        }
    }

    @Override
    public String title() {
        String time = cycles != null ? cycles.text() : complete ? "never returns" : "no return found";
        return name
                + (complete ? ": " : " (incomplete): ")
                + String.join(
                        "; ",
                        time,
                        Words.count(bytes, "byte"),
                        "stack " + (stack == null ? "unknown" : stack),
                        "reads " + Words.brief(reads),
                        "changes " + Words.brief(changes))
                + (complete ? "" : "; may do more");
    }

    @Override
    public List<String> details() {
        List<String> lines = new ArrayList<>(
                List.of("Reads: " + Words.all(reads), "Changes: " + Words.all(changes), "Calls: " + Words.all(calls)));
        gaps.forEach(gap -> lines.add("It may do more and take longer: " + gap.text()));
        suspicions.forEach(suspicion -> lines.add("Possible hazard: " + suspicion.text()));
        needs.forEach(need -> lines.add("Relies on: " + need.text()));
        return lines;
    }

    @Override
    public Severity severity() {
        return complete && hazards.isEmpty() ? Severity.FINE : Severity.WARNING;
    }

    @Override
    public List<Hazard> children() {
        return hazards;
    }
}
