package org.z80check.eclipse.report;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One routine's verdict. */
public record Result(
        String routine,
        String file,
        String contract,
        String cpu,
        String verdict,
        long seed,
        long cases,
        int bytes,
        @Nullable Cycles cycles,
        String grounds,
        List<String> restsOn,
        List<String> notes,
        List<Finding> findings)
        implements Outcome {

    public record Cycles(long min, long max, boolean exact) {}

    @Override
    public String title() {
        return routine + ": " + verdict + " (" + contract + ", " + cpu + ")";
    }

    @Override
    public List<String> details() {
        List<String> lines = new ArrayList<>();
        String time = cycles == null
                ? ""
                : ", %d to %d T-states (%s)".formatted(cycles.min, cycles.max, cycles.exact ? "exact" : "sampled");
        lines.add("%d bytes%s. %,d cases, seed %d.".formatted(bytes, time, cases, seed));
        if (!grounds.isEmpty()) {
            lines.add("Grounds: " + grounds);
        }
        lines.addAll(Words.remarks(restsOn, notes));
        return lines;
    }

    @Override
    public Severity severity() {
        return switch (verdict) {
            case "proved", "passed" -> Severity.FINE;
            case "failed" -> Severity.ERROR;
            default -> Severity.WARNING;
        };
    }

    @Override
    public List<Finding> children() {
        return findings;
    }

    @Override
    public List<Problem> problems() {
        return findings.stream()
                .map(finding -> new Problem(finding, finding.title() + " [" + contract + "]"))
                .toList();
    }

    @Override
    public boolean conclusive() {
        return severity() != Severity.WARNING;
    }
}
