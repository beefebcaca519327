package org.z80check.cli;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.set.ImmutableSet;
import org.eclipse.collections.api.set.MutableSet;
import org.z80check.base.InputException;
import org.z80check.base.UserFiles;
import org.z80check.kernel.problem.Problem;
import org.z80check.kernel.result.Verdict;
import org.z80check.workflow.job.Job;
import org.z80check.workflow.job.ProgramFiles;
import org.z80check.workflow.job.Settings;
import org.z80check.workflow.project.Project;
import org.z80check.workflow.project.Selector;
import org.z80check.workflow.watch.BuildWatch;
import org.z80check.workflow.watch.Dependencies;
import org.z80check.workflow.watch.FileWatch;

/** {@code check --watch}: one run after another, each of the routines that the saved files affect. */
final class WatchLoop {
    private static final int RULE_WIDTH = 72;

    /** A routine's last answer, and the files that it depends on. */
    private record Kept(RunCommand.Checked checked, ImmutableSet<Path> files) {}

    private final RunCommand command;
    private final Console console;
    private final FileWatch files = new FileWatch();
    private final BuildWatch builds = new BuildWatch();
    private final MutableSet<Path> changed = Sets.mutable.empty();
    private ImmutableMap<RunCommand.Chosen, Kept> kept = Maps.immutable.empty();
    private boolean isDue = true;
    private boolean wasRefused;
    private int exitCode;

    WatchLoop(RunCommand command) {
        this.command = command;
        console = command.console();
    }

    /** It gives the exit code of the last run. */
    int run() {
        if (command.arguments().isEmpty() && Project.nearest().isEmpty()) {
            return command.refuse(Selector.noProject(), command.destinations());
        }
        command.files.destinations().each(report -> builds.ignore(report.file()));
        while (!console.stop().isDue()) {
            if (isDue) {
                runOnce();
            }
            // Saving by renaming takes several steps, so a run waits until the files are still.
            while (hasNews() && !console.stop().isDue()) {
                isDue = true;
            }
        }
        return exitCode;
    }

    private boolean hasNews() {
        LockSupport.parkNanos(FileWatch.POLL.toNanos());
        ImmutableSet<Path> news = files.changes();
        changed.addAllIterable(news);
        return builds.isDue() || news.notEmpty();
    }

    private void runOnce() {
        Instant started = Instant.now();
        Destinations destinations = command.destinations();
        ImmutableSet<Path> baseline =
                Sets.immutable.fromStream(command.baselines().against().map(Selector::absolute).stream());
        files.add(
                ProgramFiles.named(command.arguments())
                        .newWithAll(baseline)
                        .newWith(UserFiles.real(Project.nearest().orElse(Path.of(Project.FILE_NAME)))),
                started);
        ImmutableList<RunCommand.Chosen> chosen;
        try {
            Selector usual = command.options.selector(console);
            chosen = command.choose(new Selector(usual.flags(), build -> {
                builds.add(build);
                usual.builder().accept(build);
            }));
        } catch (InputException e) {
            isDue = builds.isDueAfterBuild(started);
            exitCode = command.refuse(e, destinations);
            wasRefused = true;
            console.error("Watching: nothing could be checked. Ctrl-C ends it.");
            return;
        }
        chosen.each(each -> builds.ignore(corpus(each)));
        isDue = builds.isDueAfterBuild(started);
        changed.addAllIterable(files.changes());
        ImmutableList<RunCommand.Chosen> affected =
                chosen.select(each -> wasRefused || changed.containsAnyIterable(baseline) || isAffected(each));
        changed.clear();
        wasRefused = false;
        if (affected.notEmpty() || chosen.size() != kept.size()) {
            recheck(chosen, affected, destinations);
        }
    }

    /** What an unusable routine would have read is not known, so any change may mend it. */
    private boolean isAffected(RunCommand.Chosen routine) {
        Kept last = kept.get(routine);
        return last == null
                || last.checked().error().isPresent()
                || last.files().containsAnyIterable(changed);
    }

    private void recheck(
            ImmutableList<RunCommand.Chosen> chosen,
            ImmutableList<RunCommand.Chosen> affected,
            Destinations destinations) {
        if (kept.notEmpty() && !console.isBrief()) {
            console.print("\n" + "-".repeat(RULE_WIDTH));
        }
        Instant started = Instant.now();
        ImmutableList<RunCommand.Checked> answers = command.check(affected, destinations);
        MutableMap<RunCommand.Chosen, Kept> next = kept.toMap().select((routine, unused) -> chosen.contains(routine));
        affected.forEachInBoth(
                answers,
                (routine, answer) -> next.put(routine, new Kept(answer, dependencies(routine, answer, destinations))));
        kept = next.toImmutable();
        files.add(kept.flatCollect(Kept::files), started);
        command.summarise(answers);
        ImmutableList<RunCommand.Checked> all =
                chosen.collect(each -> requireNonNull(kept.get(each)).checked());
        exitCode = command.conclude(all);
        console.error(tally(chosen, all));
    }

    private ImmutableSet<Path> dependencies(
            RunCommand.Chosen routine, RunCommand.Checked answer, Destinations destinations) {
        Job job = routine.job();
        ImmutableSet<Path> before =
                Optional.ofNullable(kept.get(routine)).map(Kept::files).orElseGet(Sets.immutable::empty);
        return answer.error()
                .map(error -> Dependencies.ofUnusable(job, destinations.program(job), error, before))
                .orElseGet(() -> {
                    Problem problem = answer.result().orElseThrow().problem();
                    // The cases that this run has stored are no news.
                    files.forget(Dependencies.shelf(corpus(routine), problem.name()));
                    return Dependencies.of(job, problem.program(), corpus(routine), problem.name());
                });
    }

    /** It names the routines that need work, since their findings may have scrolled away. */
    private static String tally(ImmutableList<RunCommand.Chosen> chosen, ImmutableList<RunCommand.Checked> all) {
        ImmutableList<String> states = all.collect(
                each -> each.result().map(result -> result.verdict().label()).orElse("unusable"));
        return states.distinct()
                .collect(state -> {
                    ImmutableList<String> names = chosen.selectWithIndex(
                                    (each, i) -> states.get(i).equals(state))
                            .collect(each -> each.job().name());
                    boolean holds = state.equals(Verdict.PROVED.label()) || state.equals(Verdict.PASSED.label());
                    return names.size() + " " + state + (holds ? "" : names.makeString(" (", ", ", ")"));
                })
                .makeString("Watching: ", ", ", ". Ctrl-C ends it.");
    }

    /** A flag may name another than the project does. */
    private Path corpus(RunCommand.Chosen routine) {
        return command.effort
                .settings(console, Settings.DEFAULT_SEED, routine.corpus(), routine.cache())
                .corpus()
                .orElseThrow();
    }
}
