package org.z80check.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.base.Printable;
import org.z80check.base.UserFiles;
import org.z80check.optimizer.result.Expense;
import org.z80check.optimizer.result.Offer;
import org.z80check.optimizer.result.Optimization;
import org.z80check.optimizer.search.Goal;
import org.z80check.optimizer.text.Rendition;
import org.z80check.reports.OptimizationReport;
import org.z80check.reports.TerminalReport;
import org.z80check.workflow.Optimizing;
import org.z80check.workflow.builds.ChosenBuild;
import org.z80check.workflow.builds.ChosenRoutine;
import org.z80check.workflow.job.Settings;
import org.z80check.workflow.project.Selector;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "optimize",
        aliases = "optimise",
        description =
                "Searches for a faster or smaller variant of a routine, proves it, and shows it as a diff of the source. With no contract, the variant is equivalent to the original.",
        exitCodeList = {
            "0:done, whether or not a variant was found",
            "1:the routine breaks its contract",
            "2:unusable input",
            "70:a fault in z80check"
        })
final class OptimizeCommand extends Subcommand {
    private static final int LARGEST_SOURCE = 1 << 26;

    @Parameters(
            arity = "0..1",
            paramLabel = "ROUTINE",
            description = "A source file or an image, FILE:LABEL, or a routine's name in z80check.toml.")
    private @Nullable String routine;

    @Option(
            names = "--for",
            paramLabel = "speed|size",
            description = "Default: speed, which is the worst case at up to twice the bytes.")
    private String goal = Goal.SPEED.label();

    @Option(names = "--output", paramLabel = "FILE", description = "Writes the whole new source file, or the listing.")
    private @Nullable Path output;

    @Option(names = "--json", paramLabel = "FILE", description = "Writes the figures and the variants as JSON.")
    private @Nullable Path json;

    @Option(names = "--undocumented", description = "Also uses sll and the halves of IX.")
    private boolean undocumented;

    @Option(
            names = "--strict",
            description = "With no contract, keeps every register and flag, even if no caller reads it.")
    private boolean strict;

    @Mixin
    private final RoutineOptions options = new RoutineOptions();

    @Mixin
    private final SearchOptions search = new SearchOptions();

    @Override
    public Integer call() {
        Goal wanted = Stream.of(Goal.values())
                .filter(each -> each.label().equalsIgnoreCase(goal))
                .findFirst()
                .orElseThrow(() -> Location.of("--for").error("`" + goal + "` is neither `speed` nor `size`"));
        Destinations destinations = new Destinations(named("--json", json), named("--output", output));
        ChosenRoutine chosen = choose();
        Settings settings = search.settings(console(), Optional.empty(), Settings.DEFAULT_SEED, chosen.corpus());
        long started = System.nanoTime();
        Consumer<Expense> progress = best -> {
            Duration elapsed = Duration.ofNanos(System.nanoTime() - started);
            console()
                    .progress(
                            elapsed,
                            () -> Printable.of(chosen.job().name() + ": searching, " + elapsed.toSeconds()
                                    + " s, best so far " + OptimizationReport.summary(best)));
        };
        destinations.spare(chosen.job());
        Optimizing.Optimized done = new Optimizing(
                        chosen.job(),
                        chosen.hasContract(),
                        wanted,
                        undocumented,
                        strict,
                        settings,
                        settings.startClock(),
                        progress)
                .run(program -> {
                    destinations.spare(program);
                    named("--output", output)
                            .each(each -> destinations.spareAllButSource(
                                    each, Path.of(program.isSource() ? program.name() : "")));
                });
        OptimizationReport report = new OptimizationReport(done.optimization());
        console()
                .print(done.failure()
                        .map(failure -> new TerminalReport(console().style())
                                        .render(failure, chosen.job().words())
                                + "Nothing is optimised until the routine keeps its contract.")
                        .orElseGet(() -> report.terminal(console().style())));
        MutableList<InputException> problems = Lists.mutable.empty();
        ReportFiles.write(json, report::json, problems);
        if (done.failure().isEmpty()) {
            content(done.optimization()).ifPresent(bytes -> ReportFiles.writeBytes(output, () -> bytes, problems));
        }
        problems.each(console()::error);
        return problems.notEmpty()
                ? Main.UNUSABLE_INPUT
                : done.failure().map(failure -> failure.verdict().exitCode()).orElse(0);
    }

    private ChosenRoutine choose() {
        Optional<String> file =
                Optional.ofNullable(routine).map(text -> text.substring(0, InitCommand.endOfFile(text)));
        Optional<String> label = file.filter(name -> !name.equals(routine))
                .map(name -> requireNonNull(routine).substring(name.length() + 1))
                .or(options::entry);
        boolean isPlainFile = file.filter(name -> new File(name).isFile() && !Selector.isProjectFile(name))
                .isPresent();
        boolean isInProject = (file.isEmpty() || Selector.isProjectFile(file.get()))
                ? label.isEmpty()
                : !isPlainFile || (label.isEmpty() && ChosenRoutine.isListed(Path.of(file.get())));
        if (options.speaksOfContract() || isInProject) {
            Selector selector = options.selector(console());
            return ChosenRoutine.withContract(
                    options.namesContract() ? selector.of(routine) : selector.preferringProject(routine));
        }
        ChosenBuild build = ChosenBuild.of(file.map(Path::of), options::reading);
        build.build().ifPresent(command -> command.run(console().stop(), console()::error));
        return ChosenRoutine.in(build, label);
    }

    /** With nothing better, a source is written as it is, so that a build can go on from the output either way. */
    private Optional<byte[]> content(Optimization result) {
        Optional<Rendition> text = result.chosen().map(Offer::text);
        if (output == null || (text.isEmpty() && result.file().isEmpty())) {
            return Optional.empty();
        }
        if (text.orElse(null) instanceof Rendition.Paste paste) {
            return Optional.of(paste.lines().makeString("", "\n", "\n").getBytes(UTF_8));
        }
        Optional<Rendition.Edit> edit = text.map(Rendition.Edit.class::cast);
        Path file =
                Path.of(edit.map(each -> each.file().name()).or(result::file).orElseThrow());
        byte[] saved = UserFiles.bytes(file, LARGEST_SOURCE, "a source file");
        if (edit.isPresent()
                && !UserFiles.decode(saved, file.toString(), "a source file")
                        .lines()
                        .toList()
                        .equals(edit.get().file().lines())) {
            throw Location.of(file)
                    .error("it was changed during the search, so --output was not written", "Run the command again.");
        }
        return Optional.of(edit.map(each -> each.applyTo(saved)).orElse(saved));
    }

    private static ImmutableList<Destinations.Destination> named(String flag, @Nullable Path file) {
        return file == null ? Lists.immutable.empty() : Lists.immutable.of(new Destinations.Destination(flag, file));
    }
}
