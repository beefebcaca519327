package org.z80check.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.base.UserFiles;
import org.z80check.reports.JUnitReport;
import org.z80check.reports.JsonReport;
import org.z80check.reports.LcovReport;
import org.z80check.reports.SarifReport;
import org.z80check.reports.html.HtmlReport;
import org.z80check.spec.result.Comparison;
import org.z80check.spec.result.Result;
import picocli.CommandLine.Option;

/** The flags that ask for reports in files, and the writing of them. */
final class ReportFiles {
    @Option(names = "--json", paramLabel = "FILE", description = "Writes the results as JSON.")
    private @Nullable Path json;

    @Option(names = "--junit", paramLabel = "FILE", description = "Writes the results as JUnit XML.")
    private @Nullable Path junit;

    @Option(names = "--sarif", paramLabel = "FILE", description = "Writes the findings as SARIF 2.1.0.")
    private @Nullable Path sarif;

    @Option(names = "--lcov", paramLabel = "FILE", description = "Writes the source's coverage as an LCOV tracefile.")
    private @Nullable Path lcov;

    @Option(names = "--html", paramLabel = "FILE", description = "Writes one page with pictures, traces and coverage.")
    private @Nullable Path html;

    ImmutableList<Destinations.Destination> destinations() {
        MutableList<Destinations.Destination> all = Lists.mutable.empty();
        BiConsumer<String, @Nullable Path> add = (flag, file) ->
                Optional.ofNullable(file).ifPresent(given -> all.add(new Destinations.Destination(flag, given)));
        add.accept("--json", json);
        add.accept("--junit", junit);
        add.accept("--sarif", sarif);
        add.accept("--lcov", lcov);
        add.accept("--html", html);
        return all.toImmutable();
    }

    /** Writes each one that it can, and returns what went wrong with the others. */
    ImmutableList<InputException> write(ImmutableList<Result> results, ImmutableList<InputException> errors) {
        return write(
                results, errors, () -> JsonReport.render(results, errors), () -> HtmlReport.render(results, errors));
    }

    /** As {@link #write}, for variants of one routine. */
    ImmutableList<InputException> writeComparison(Comparison comparison) {
        ImmutableList<Result> results = comparison.resultsOrDifferences();
        return write(
                results,
                Lists.immutable.empty(),
                () -> JsonReport.render(comparison),
                () -> HtmlReport.comparison(results));
    }

    private ImmutableList<InputException> write(
            ImmutableList<Result> results,
            ImmutableList<InputException> errors,
            Supplier<String> document,
            Supplier<String> page) {
        MutableList<InputException> problems = Lists.mutable.empty();
        write(json, document, problems);
        write(junit, () -> JUnitReport.render(results, errors), problems);
        write(sarif, () -> SarifReport.render(results, errors), problems);
        write(lcov, () -> LcovReport.render(results), problems);
        write(html, page, problems);
        return problems.toImmutable();
    }

    static void write(@Nullable Path file, Supplier<String> text, MutableList<InputException> problems) {
        writeBytes(file, () -> text.get().getBytes(UTF_8), problems);
    }

    static void writeBytes(@Nullable Path file, Supplier<byte[]> content, MutableList<InputException> problems) {
        if (file == null) {
            return;
        }
        try {
            Path folder = file.toAbsolutePath().getParent();
            if (folder != null && !Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            Files.write(file, content.get());
        } catch (IOException e) {
            problems.add(Location.of(file).error("cannot write the report: " + UserFiles.reason(e)));
        }
    }
}
