package org.z80check.workflow;

import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.z80check.base.Location;
import org.z80check.base.Threads;
import org.z80check.kernel.result.Progress;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.result.Result;
import org.z80check.workflow.job.Job;
import org.z80check.workflow.job.Settings;

/**
 * Checks several routines at once, with the results that they would have one after another. They affect each other only through the archive:
 * a routine replays what the earlier ones of its contract have stored.
 */
public final class RoutineQueue implements AutoCloseable {

    /** Each may take a few hundred megabytes. */
    private static final int MOST_AT_ONCE = 4;

    /** A routine, and how to check it. */
    public record Task(Job job, Settings settings) {}

    /** An earlier routine has stored cases that this one has not replayed. */
    private static final class Overtaken extends RuntimeException {}

    private final ImmutableList<Task> tasks;
    private final Function<Job, Binding> binder;
    private final Workflow workflow;
    private final ImmutableList<CompletableFuture<String>> shelves;
    private final ImmutableList<CompletableFuture<Result>> results;
    private final AtomicInteger next = new AtomicInteger();
    private volatile int awaited;

    /** It starts at once. Routines that run for a time, and not for an amount of work, should not run {@code together}. */
    public RoutineQueue(ImmutableList<Task> tasks, Function<Job, Binding> binder, Workflow workflow, boolean together) {
        this.tasks = tasks;
        this.binder = binder;
        this.workflow = workflow;
        shelves = tasks.collect(each -> new CompletableFuture<>());
        results = tasks.collect(each -> new CompletableFuture<>());
        tasks.take(together ? MOST_AT_ONCE : 1).forEachWithIndex((task, i) -> {
            if (i < task.settings().threads()) {
                Threads.POOL.execute(() -> {
                    if (i > 0) {
                        // Threads that come to the same code for the first time together would each have to link it.
                        shelves.getFirst().join();
                    }
                    work();
                });
            }
        });
    }

    /** Waits for a routine, which alone shows its progress meanwhile. It throws what the check has thrown. */
    public Result result(int index) {
        awaited = index;
        return Threads.await(results.get(index));
    }

    /** No more routines are started. */
    @Override
    public void close() {
        next.set(tasks.size());
    }

    private void work() {
        for (int index = next.getAndIncrement(); index < tasks.size(); index = next.getAndIncrement()) {
            try {
                results.get(index).complete(check(index));
            } catch (RuntimeException | Error e) {
                shelves.get(index).complete("");
                results.get(index).completeExceptionally(e);
            }
        }
    }

    private Result check(int index) {
        Job job = tasks.get(index).job();
        Settings settings = tasks.get(index).settings();
        if (settings.stop().isDue() && index > 0) {
            throw Location.of(job.name()).error("not checked, since the run was stopped");
        }
        long started = System.nanoTime();
        Binding binding = binder.apply(job);
        Settings own = settings.afterReading(Duration.ofNanos(System.nanoTime() - started));
        // Some file systems ignore case.
        shelves.get(index).complete(binding.contract().name().toLowerCase(Locale.ROOT));
        Consumer<Progress> shown = progress -> {
            if (awaited == index) {
                settings.progress().accept(progress);
            }
        };
        IntList running = IntLists.immutable.withAll(
                IntStream.range(0, index).filter(i -> !results.get(i).isDone()));
        try {
            return workflow.run(job, binding, own.inCompany(shown, () -> awaitTurn(index, running)));
        } catch (Overtaken e) {
            return workflow.run(job, binding, own.inCompany(shown, () -> {}));
        }
    }

    private void awaitTurn(int index, IntList running) {
        IntList alike = running.select(
                i -> shelves.get(i).join().equals(shelves.get(index).join()));
        if (alike.count(i -> results.get(i)
                                .handle((result, problem) ->
                                        result == null || result.findings().notEmpty())
                                .join())
                        > 0
                && !tasks.get(index).settings().stop().isDue()) {
            throw new Overtaken();
        }
    }
}
