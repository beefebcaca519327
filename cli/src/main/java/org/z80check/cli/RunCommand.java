package org.z80check.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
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
    record Chosen(Job job, Path corpus, Optional<Path> cache) {}

    /** A routine's result, or else why it has none. */
    record Checked(Optional<Result> result, Optional<InputException> error) {
        static Checked unusable(InputException error) {
            return new Checked(Optional.empty(), Optional.of(error));
        }
    }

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
        Destinations destinations = destinations();
        ImmutableList<Chosen> chosen;
        try {
            chosen = choose(options.selector(console()));
        } catch (InputException e) {
            return refuse(e, destinations);
        }
        ImmutableList<Checked> all = check(chosen, destinations);
        summarise(all);
        return conclude(all);
    }

    final List<String> arguments() {
        return routines;
    }

    final Destinations destinations() {
        return new Destinations(files.destinations(), baselines());
    }

    /** Ends a run that found no routines. Its reports still say why. */
    final int refuse(InputException problem, Destinations destinations) {
        console().error(problem);
        return conclude(check(Lists.immutable.empty(), destinations).newWith(Checked.unusable(problem)));
    }

    /** Prints each routine's result as it comes. */
    final ImmutableList<Checked> check(ImmutableList<Chosen> chosen, Destinations destinations) {
        TerminalReport terminal = new TerminalReport(console().style());
        long seed = defaultSeed();
        Settings common = effort.settings(console(), seed, Project.DEFAULT_CORPUS, Optional.empty());
        checkFlags(chosen.size(), common);
        destinations.spareOtherFiles();
        ImmutableList<RoutineQueue.Task> tasks = chosen.collect(each ->
                new RoutineQueue.Task(each.job(), effort.settings(console(), seed, each.corpus(), each.cache())));
        MutableList<Checked> all = Lists.mutable.empty();
        try (RoutineQueue queue =
                new RoutineQueue(tasks, destinations::bind, baselines().around(workflow), runsTogether(common))) {
            tasks.forEachWithIndex((task, i) -> {
                try {
                    Result result = queue.result(i);
                    console()
                            .report(
                                    () -> (results(all).isEmpty() ? "" : "\n")
                                            + terminal.render(result, task.job().words()),
                                    () -> BriefReport.of(result));
                    all.add(new Checked(Optional.of(result), Optional.empty()));
                } catch (InputException e) {
                    console().error(e);
                    all.add(Checked.unusable(e));
                }
            });
        }
        return all.toImmutable();
    }

    final void summarise(ImmutableList<Checked> all) {
        if (all.size() > 1 && !console().isBrief()) {
            console().print("\n" + new TerminalReport(console().style()).summary(results(all)));
            int unusable = all.size() - results(all).size();
            if (unusable > 0) {
                console().print(unusable + " of " + all.size() + " routines could not be checked.");
            }
        }
    }

    /** Writes the reports, and gives the exit code. */
    final int conclude(ImmutableList<Checked> all) {
        ImmutableList<Result> results = results(all);
        ImmutableList<InputException> errors =
                all.flatCollect(each -> each.error().stream().toList());
        int exitCode = errors.notEmpty()
                ? Main.UNUSABLE_INPUT
                : Verdict.worst(results.collect(Result::verdict)).exitCode();
        return finish(results, files.write(results, errors), exitCode);
    }

    private static ImmutableList<Result> results(ListIterable<Checked> all) {
        return all.flatCollect(each -> each.result().stream().toList()).toImmutable();
    }

    /** A routine that several arguments name is checked once. */
    final ImmutableList<Chosen> choose(Selector selector) {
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
        ImmutableList<Selection> selections = routines.isEmpty()
                ? Lists.immutable.of(selector.of(null))
                : selector.each(routines, options.namesContract() ? Selector::of : Selector::preferringProject);
        return selections
                .flatCollect(selection ->
                        selection.jobs().collect(job -> new Chosen(job, selection.corpus(), selection.cache())))
                .distinct();
    }
}
