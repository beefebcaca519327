package org.z80check.lsp.action;

import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.MessageType;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.base.Stop;
import org.z80check.base.Threads;
import org.z80check.lsp.review.Crashes;
import org.z80check.lsp.review.Mark;
import org.z80check.lsp.review.ProjectFinder;
import org.z80check.lsp.text.Buffers;
import org.z80check.reports.words.Words;
import org.z80check.workflow.project.BuildCommand;

/** Runs a project's build command when one of its files is saved, if the user trusts the workspace. */
public final class SaveBuilds {
    private final boolean isTrusted;
    private final Messenger messenger;
    private final Stop stop;
    private final Consumer<Activity> listener;
    private final Executor worker = Executors.newSingleThreadExecutor(Threads::daemon);
    private final Set<Path> waiting = ConcurrentHashMap.newKeySet();
    private final Set<Path> declined = ConcurrentHashMap.newKeySet();
    private final MutableMap<Path, Mark> failures = Maps.mutable.empty();
    private volatile boolean isRunning;

    /** {@code failures} has a mark for each project whose last build has failed. */
    public record Activity(boolean isRunning, ImmutableList<Mark> failures) {}

    public SaveBuilds(boolean isTrusted, Messenger messenger, Stop stop, Consumer<Activity> listener) {
        this.isTrusted = isTrusted;
        this.messenger = messenger;
        this.stop = stop;
        this.listener = listener;
    }

    /** Its files may be half written meanwhile. */
    public boolean isRunning() {
        return isRunning;
    }

    /** A build that is under way goes on to its end, since stopping one may spoil its files. */
    public void saved(Path file, Buffers open) {
        // Only a command that is saved is run.
        ProjectFinder projects = new ProjectFinder(Buffers.none(open.roots()));
        projects.nearest(file)
                .filter(waiting::add)
                .ifPresent(project -> worker.execute(() -> {
                    waiting.remove(project);
                    failures.remove(project);
                    // A fault in the project file is marked when that is read for checking.
                    Crashes.failureOf(
                            Location.of(project),
                            () -> projects.read(project)
                                    .build()
                                    .ifPresent(command -> build(project, command, projects.isInWorkspace(project))));
                    listener.accept(new Activity(false, failures.toImmutableList()));
                }));
    }

    /** Once the stop is due, a build that is under way is ended. */
    public void awaitEnd() {
        CompletableFuture.runAsync(() -> {}, worker).join();
    }

    private void build(Path project, BuildCommand command, boolean isInWorkspace) {
        if (!isTrusted || !isInWorkspace) {
            if (declined.add(project)) {
                messenger.tell(
                        MessageType.Info,
                        "The build command of " + project
                                + " is not run on save, since it is not in a trusted workspace.");
            }
            return;
        }
        MutableList<String> output = Lists.mutable.empty();
        isRunning = true;
        listener.accept(new Activity(true, failures.toImmutableList()));
        try {
            command.run(stop, output::add);
        } catch (InputException e) {
            failures.put(
                    project,
                    new Mark(
                            e.location(),
                            DiagnosticSeverity.Error,
                            "",
                            Words.join("\n", e.problem(), output.makeString("\n"))));
            messenger.tell(MessageType.Warning, e.location() + ": " + e.problem() + ".");
        } finally {
            isRunning = false;
        }
    }
}
