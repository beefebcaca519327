package org.z80check.eclipse.report;

import java.util.List;
import java.util.stream.Stream;

/** Every routine of one program. */
public record Survey(
        String file,
        String cpu,
        List<Routine> routines,
        List<String> restsOn,
        List<String> notes,
        List<String> warnings,
        boolean stopped)
        implements Outcome {
    @Override
    public String title() {
        long incomplete =
                routines.stream().filter(routine -> !routine.complete()).count();
        return file + (stopped ? ": stopped after " : ": ") + Words.count(routines.size(), "routine") + ", "
                + incomplete + " incomplete, " + Words.count(problems().size(), "hazard") + " (" + cpu + ")";
    }

    @Override
    public List<String> details() {
        return Words.remarks(restsOn, notes);
    }

    @Override
    public Severity severity() {
        return stopped || children().stream().anyMatch(child -> child.severity() != Severity.FINE)
                ? Severity.WARNING
                : Severity.FINE;
    }

    @Override
    public List<Item> children() {
        return Stream.<Item>concat(warnings.stream().map(text -> new Caveat(file, text, List.of())), routines.stream())
                .toList();
    }

    @Override
    public List<Problem> problems() {
        return routines.stream()
                .flatMap(routine -> routine.hazards().stream().map(hazard -> hazard.problemIn(routine.name())))
                .toList();
    }

    @Override
    public boolean conclusive() {
        return !stopped;
    }
}
