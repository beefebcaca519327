package org.z80check.lsp.contract;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.Location;
import org.z80check.emulator.program.Placement;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.SourceFile;
import org.z80check.emulator.program.Symbol;
import org.z80check.emulator.program.Symbols;
import org.z80check.lsp.review.Overview;
import org.z80check.lsp.review.Source;
import org.z80check.lsp.text.Buffer;
import org.z80check.lsp.text.Caret;
import org.z80check.spec.language.ContractFiles;

/** The names that a contract can use: its own, those that it inherits, and its programs'. */
record KnownNames(
        ImmutableList<Declared> declared, ImmutableList<SourceFile> lineage, ImmutableList<Program> programs) {
    /** A contract that is being typed seldom parses, so its declarations are found line by line. */
    private static final Pattern DECLARATION = Pattern.compile(
            "\\s*+(?:input|table|scratch|output|struct|const|let|fn|option)\\s++([\\p{L}_][\\p{L}\\p{N}_]*+).*");

    /** A name of a contract's, with the line that declares it. */
    record Declared(String name, Location at, String line) {}

    /** A name of a program's. */
    record Borrowed(Symbol symbol, Program program) {
        Optional<Location> at() {
            return Optional.ofNullable(program.definitions().get(symbol.name()));
        }

        /** A linker has yet to choose the address of a label that floats. */
        String meaning() {
            boolean isKnown = !symbol.label() || program.floatingSections().isEmpty();
            return (symbol.label() ? "label" : "constant")
                    + (isKnown
                            ? " = " + symbol.value()
                                    + (symbol.value() > 9
                                            ? " ($"
                                                    + Long.toHexString(symbol.value())
                                                            .toUpperCase(Locale.ROOT) + ")"
                                            : "")
                            : "")
                    + ", in " + FilenameUtils.getName(at().map(Location::file).orElse(program.name()));
        }
    }

    /** A contract that no routine has yet may be for any program. */
    static KnownNames of(Overview overview, Caret caret) {
        Buffer buffer = caret.buffer();
        ImmutableList<SourceFile> lineage = lineage(overview, buffer, buffer.text());
        if (lineage.size() == 1
                && caret.line() >= 0
                && caret.line() < buffer.lines().size()) {
            // The line that is being typed may be all that hides the parent.
            MutableList<String> lines = buffer.lines().toList();
            lines.set(caret.line(), "");
            lineage = lineage.newWithAll(
                    lineage(overview, buffer, lines.makeString("\n")).drop(1));
        }
        ImmutableList<Program> own = overview.routines()
                .select(routine -> routine.files().contains(buffer.path()))
                .flatCollect(routine -> routine.program().stream().toList());
        return new KnownNames(
                lineage.flatCollect(KnownNames::declarations),
                lineage,
                (own.isEmpty() ? overview.sources().collect(Source::program) : own).distinctBy(Program::name));
    }

    ImmutableList<Borrowed> borrowed() {
        return programs.flatCollect(
                program -> symbols(program).byKey().collect(symbol -> new Borrowed(symbol, program)));
    }

    /** The name as a whole, as in {@code Actor.x}, or else what comes before its fields. */
    ImmutableList<Borrowed> borrowed(String name) {
        ImmutableList<Borrowed> found = programs.flatCollect(
                program -> symbols(program).find(name).map(symbol -> new Borrowed(symbol, program)).stream()
                        .toList());
        return found.isEmpty() && name.lastIndexOf('.') > 0
                ? borrowed(StringUtils.substringBeforeLast(name, "."))
                : found;
    }

    /** The youngest contract's counts. */
    Optional<Declared> declared(String name) {
        return declared.detectOptional(each -> each.name().equals(StringUtils.substringBefore(name, '.')));
    }

    private static Symbols symbols(Program program) {
        return program.link(Placement.anywhere(program)).symbols();
    }

    private static ImmutableList<SourceFile> lineage(Overview overview, Buffer buffer, String text) {
        return ContractFiles.of(
                        buffer.path().toString(), overview.buffers().edits().withEdit(buffer.path(), text))
                .texts();
    }

    private static ImmutableList<Declared> declarations(SourceFile file) {
        return file.lines()
                .collectWithIndex((line, i) -> Optional.of(DECLARATION.matcher(line))
                        .filter(Matcher::matches)
                        .map(found -> new Declared(
                                found.group(1), new Location(file.name(), i + 1, found.start(1) + 1), line.strip())))
                .flatCollect(found -> found.stream().toList());
    }
}
