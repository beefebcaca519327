package org.z80check.fuzz.jazzer;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.Stop;
import org.z80check.base.TemporaryFolder;
import org.z80check.fuzz.Dice;
import org.z80check.kernel.problem.Case;

/** Some workers and their workspace. Closing it, or the end of this JVM, leaves nothing of either. */
public final class Campaign implements AutoCloseable {
    private static final String PURPOSE = "fuzz";
    private static final Duration POLL = Duration.ofMillis(50);
    private static final Duration GRACE = Duration.ofMillis(500);

    private final TemporaryFolder temporary = new TemporaryFolder(PURPOSE);
    private final Workspace workspace = Workspace.in(temporary);
    private final List<Child> children = new CopyOnWriteArrayList<>();
    private final BlockingQueue<WorkerReport> reports = new LinkedBlockingQueue<>();
    private final Thread hook = new Thread(this::destroy);

    public Campaign() throws IOException {
        Runtime.getRuntime().addShutdownHook(hook);
    }

    /** Removes the workspaces of campaigns whose every process was killed. */
    public static void sweep() {
        TemporaryFolder.sweep(PURPOSE);
    }

    public Workspace workspace() {
        return workspace;
    }

    /** {@code main} must call {@link Worker#serve}. The workers share the {@code cases} out. */
    public void start(Class<?> main, ImmutableList<String> words, Case admitted, long seed, long cases, int workers)
            throws IOException {
        for (int i = 0; i < Math.min(workers, cases); i++) {
            long share = cases / workers + (i < cases % workers ? 1 : 0);
            boolean repeatable = workers == 1 && cases < Integer.MAX_VALUE;
            Orders orders = new Orders(words.castToList(), admitted, new Dice(seed, i).next(), share, repeatable);
            children.add(new Child(main, workspace, orders, reports::add));
        }
    }

    /** Hears reports until the workers have ended, or {@code stop} is due. {@code tick} runs every so often. */
    public void follow(Stop stop, Consumer<WorkerReport> listener, Runnable tick) {
        hear(stop, listener, tick);
        children.forEach(Child::askToStop);
        hear(Stop.onRequest().orAfter(GRACE), listener, () -> {});
    }

    /** Why workers have ended badly. */
    public ImmutableList<String> failures() {
        return Lists.immutable
                .withAll(children)
                .flatCollect(child -> child.failure().stream().toList());
    }

    @Override
    public void close() {
        destroy();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException e) {
            // The JVM is ending, and the hook finds nothing left to do.
        }
    }

    private void hear(Stop stop, Consumer<WorkerReport> listener, Runnable tick) {
        try {
            while (!stop.isDue() && (children.stream().anyMatch(Child::isRunning) || !reports.isEmpty())) {
                Optional.ofNullable(reports.poll(POLL.toMillis(), TimeUnit.MILLISECONDS))
                        .ifPresent(listener);
                tick.run();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void destroy() {
        children.forEach(Child::kill);
        temporary.close();
    }
}
