package org.z80check.lsp.review;

import java.io.File;
import java.nio.file.Path;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.base.UserFiles;
import org.z80check.reports.words.Words;

/** Something to underline. {@code at} names a file of the user's, and {@code code} is the kind of a finding or hazard, or "". */
public record Mark(Location at, DiagnosticSeverity severity, String code, String message) {
    /** An error with no line in the user's text goes {@code elsewhere}, and says where it is. */
    static Mark of(InputException problem, Location elsewhere, DiagnosticSeverity severity) {
        Location at = problem.location();
        boolean isInText = (at.line() > 0 && !isBuiltIn(at)) || at.file().equals(elsewhere.file());
        return new Mark(
                isInText ? at : elsewhere,
                severity,
                "",
                (isInText ? "" : at + ": ") + Words.join("\n", problem.problem(), problem.advice()));
    }

    public static Mark of(InputException problem, Location elsewhere) {
        return of(problem, elsewhere, DiagnosticSeverity.Error);
    }

    /** A project's paths are absolute, so a contract with any other is built in. */
    public static boolean isBuiltIn(Location at) {
        return at.file().endsWith(".contract") && !new File(at.file()).isAbsolute();
    }

    public Path file() {
        return UserFiles.real(Path.of(at.file()));
    }
}
