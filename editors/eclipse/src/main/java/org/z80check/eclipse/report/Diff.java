package org.z80check.eclipse.report;

import com.google.gson.annotations.SerializedName;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The routines of two builds. Its {@code file} is the new one. */
public record Diff(
        @SerializedName("new") String file,
        String verdict,
        List<Change> routines,
        List<String> changedData,
        List<String> restsOn,
        List<String> notes,
        List<String> warnings,
        boolean stopped)
        implements Outcome {
    @Override
    public String title() {
        List<String> counts = routines.stream()
                .collect(Collectors.groupingBy(Change::status, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(count -> count.getValue() + " " + count.getKey().words)
                .toList();
        return verdict + (stopped ? " (stopped): " : ": ") + (counts.isEmpty() ? "no routines" : Words.all(counts));
    }

    @Override
    public List<String> details() {
        return Words.remarks(restsOn, notes);
    }

    @Override
    public Severity severity() {
        return switch (verdict) {
            case "proved" -> warnings.isEmpty() ? Severity.FINE : Severity.WARNING;
            case "failed" -> Severity.ERROR;
            default -> Severity.WARNING;
        };
    }

    @Override
    public List<Item> children() {
        Stream<Caveat> caveats = Stream.concat(
                        warnings.stream(), changedData.stream().map(label -> label + ": data has changed"))
                .map(text -> new Caveat(file, text, List.of()));
        Stream<Change> changed = routines.stream()
                .filter(change -> change.status() != Status.UNCHANGED)
                .sorted(Comparator.comparing(Change::status));
        return Stream.<Item>concat(caveats, changed).toList();
    }

    @Override
    public List<Problem> problems() {
        return routines.stream().flatMap(Change::problems).toList();
    }

    @Override
    public boolean conclusive() {
        return !stopped;
    }
}
