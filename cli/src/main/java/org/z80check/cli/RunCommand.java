package org.z80check.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.kernel.result.Verdict;
import org.z80check.reports.BriefReport;
import org.z80check.reports.TerminalReport;
import org.z80check.spec.result.Result;
import org.z80check.workflow.RoutineQueue;
import org.z80check.workflow.Workflow;
import org.z80check.workflow.job.Job;
import org.z80check.workflow.job.Settings;
import org.z80check.workflow.project.Project;
import org.z80check.workflow.project.Selection;
import org.z80check.workflow.project.Selector;
import picocli.CommandLine.Parameters;

/** A command that gives a verdict on one routine, or on each routine of a project. */
abstract class RunCommand extends CheckingCommand {
    private final Workflow workflow;

    @Parameters(
            arity = "0..*",
            paramLabel = "ROUTINE",
            description =
                    "Source files, images, project files, or routines' names in z80check.toml. Default: every routine there.")
    private List<String> routines = new ArrayList<>();

    /** A routine, where its archive is by default, and where a project keeps its proofs. */
    private record Chosen(Job job, Path corpus, Optional<Path> cache) {}

    RunCommand(Workflow workflow) {
        this.workflow = workflow;
    }

    /** Refuses flags that make no sense for this command. */
    void checkFlags(int routineCount, Settings settings) {}

    /** A routine that is given a time has every core for that long. */
    boolean runsTogether(Settings settings) {
        return settings.time().isEmpty();
    }

    long defaultSeed() {
        return Settings.DEFAULT_SEED;
    }

    @Override
    public Integer call() {
        MutableList<Result> results = Lists.mutable.empty();
        MutableList<InputException> errors = Lists.mutable.empty();
        TerminalReport terminal = new TerminalReport(console().style());
        Destinations destinations = new Destinations(files.destinations(), baselines());

        ImmutableList<Chosen> chosen = Lists.immutable.empty();
        try {
            chosen = choose();
        } catch (InputException e) {
            console().error(e);
            errors.add(e);
        }
        long seed = defaultSeed();
        Settings common = effort.settings(console(), seed, Project.DEFAULT_CORPUS, Optional.empty());
        checkFlags(chosen.size(), common);
        destinations.spareOtherFiles();
        ImmutableList<RoutineQueue.Task> tasks = chosen.collect(each ->
                new RoutineQueue.Task(each.job(), effort.settings(console(), seed, each.corpus(), each.cache())));
        try (RoutineQueue queue =
                new RoutineQueue(tasks, destinations::bind, baselines().around(workflow), runsTogether(common))) {
            tasks.forEachWithIndex((task, i) -> {
                try {
                    Result result = queue.result(i);
                    console()
                            .report(
                                    () -> (results.isEmpty() ? "" : "\n")
                                            + terminal.render(result, task.job().words()),
                                    () -> BriefReport.of(result));
                    results.add(result);
                } catch (InputException e) {
                    console().error(e);
                    errors.add(e);
                }
            });
        }
        if (chosen.size() > 1 && !console().isBrief()) {
            console().print("\n" + terminal.summary(results));
            if (errors.notEmpty()) {
                console().print(errors.size() + " of " + chosen.size() + " routines could not be checked.");
            }
        }
        int exitCode = errors.notEmpty()
                ? Main.UNUSABLE_INPUT
                : Verdict.worst(results.collect(Result::verdict)).exitCode();
        return finish(results, files.write(results.toImmutable(), errors.toImmutable()), exitCode);
    }

    /** A routine that several arguments name is checked once. */
    private ImmutableList<Chosen> choose() {
        routines.stream()
                .skip(1)
                .filter(word -> word.endsWith(".contract"))
                .findFirst()
                .ifPresent(word -> {
                    throw Location.of(word)
                            .error(
                                    "this is a contract, not a routine",
                                    "A contract goes after --contract: `ROUTINE --contract FILE`.");
                });
        Selector selector = options.selector(console());
        ImmutableList<Selection> selections = routines.isEmpty()
                ? Lists.immutable.of(selector.of(null))
                : selector.each(routines, options.namesContract() ? Selector::of : Selector::preferringProject);
        return selections
                .flatCollect(selection ->
                        selection.jobs().collect(job -> new Chosen(job, selection.corpus(), selection.cache())))
                .distinct();
    }
}
