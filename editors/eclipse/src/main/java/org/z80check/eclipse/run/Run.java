package org.z80check.eclipse.run;

import java.util.List;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.jspecify.annotations.Nullable;
import org.z80check.eclipse.report.Caveat;
import org.z80check.eclipse.report.Item;
import org.z80check.eclipse.report.Report;

/** A run that has ended. The user picked the {@code chosen} files, which led to its target. */
public record Run(Mode mode, Target target, List<IFile> chosen, Report report, boolean stopped) {
    public String title() {
        return mode.word() + " " + target.title() + (stopped ? " (stopped)" : "");
    }

    /** The view compares and hashes a run for each of its rows, of which a survey has thousands. */
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }

    /** Whether a change to that file is known to bear on it. */
    public boolean reads(IFile file) {
        return target.file().equals(file)
                || report.files().flatMap(name -> target.find(name).stream()).anyMatch(file::equals);
    }

    /** Errors, then warnings, then verdicts. */
    public List<Item> items() {
        return Stream.of(report.errors().stream(), caveats(), report.results().stream())
                .<Item>flatMap(items -> items)
                .toList();
    }

    /** A project's verdicts say nothing of a source that it does not list, unless an image is built from that source. */
    private Stream<Caveat> caveats() {
        boolean onlySources = report.errors().isEmpty()
                && report.results().stream().allMatch(result -> FileKind.of(result.file()) == FileKind.SOURCE);
        return chosen.stream()
                .filter(file -> onlySources && FileKind.of(file.getName()).isRoutine() && !reads(file))
                .map(file -> new Caveat(
                        file.getName(),
                        file.getName() + " is not listed in " + target.file().getName(),
                        List.of(
                                "It was checked only if one of the listed routines includes it.",
                                "Add a [[routine]] for it, or give it flags under Properties, z80check.")));
    }
}
