package org.z80check.lsp.review;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.set.ImmutableSet;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.emulator.program.Program;
import org.z80check.workflow.project.Project;

/** Marks the lines of a project's programs that the assembler has set aside. */
final class SetAsideMarks {
    private static final int MOST_IN_A_FILE = 10;

    private SetAsideMarks() {}

    /** The {@code readings} are of one file. A line counts only if none can assemble it, since a contract may give it a constant. */
    static ImmutableList<Mark> of(ImmutableList<Program> readings, Location elsewhere) {
        ImmutableList<ImmutableSet<Location>> lines = readings.collect(program ->
                program.sourceFaults().collect(InputException::location).toImmutableSet());
        return readings.take(1)
                .flatCollect(Program::sourceFaults)
                .select(cause -> lines.allSatisfy(each -> each.contains(cause.location())))
                .groupBy(cause -> cause.location().file())
                .multiValuesView()
                .flatCollect(causes -> ofFile(
                        causes.toImmutableList(),
                        elsewhere,
                        readings.getFirst().isSource() ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning))
                .toImmutableList();
    }

    /** Many faults in one file more likely mean that it was misread. */
    private static ImmutableList<Mark> ofFile(
            ImmutableList<InputException> causes, Location elsewhere, DiagnosticSeverity severity) {
        if (causes.size() <= MOST_IN_A_FILE) {
            return causes.collect(cause ->
                    Mark.of(cause, elsewhere, cause.isLimitation() ? DiagnosticSeverity.Information : severity));
        }
        Mark first = Mark.of(causes.getFirst(), elsewhere);
        return Lists.immutable.of(new Mark(
                first.at(),
                DiagnosticSeverity.Warning,
                "",
                causes.size()
                        + " lines of this file could not be assembled. Check `dialect`, `include` and `define` in "
                        + Project.FILE_NAME + ". The first: " + first.message()));
    }
}
