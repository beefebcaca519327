package org.z80check.lsp.review;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.set.ImmutableSet;
import org.eclipse.collections.api.set.MutableSet;
import org.z80check.base.Location;
import org.z80check.base.Stop;
import org.z80check.base.Threads;
import org.z80check.lsp.text.Buffer;
import org.z80check.lsp.text.Buffers;
import org.z80check.workflow.job.Programs;
import org.z80check.workflow.watch.FileWatch;

/** Keeps the overview of a workspace up to date. Each change stops the review that is under way, and starts another. */
public final class Reviewer implements AutoCloseable {
    /** Keystrokes that come faster than this cost nothing. */
    private static final Duration PAUSE = Duration.ofMillis(30);

    private final Path cache;
    private final Consumer<Optional<Overview>> listener;
    private final Programs programs = new Programs();
    private final FileWatch watch = new FileWatch();
    private final HeapTrimmer heap = new HeapTrimmer();
    private final Executor worker = Executors.newSingleThreadExecutor(Threads::daemon);

    /** Since {@link #latest} was made. */
    private final MutableSet<Path> changed = Sets.mutable.empty();

    private Buffers buffers;
    private Overview latest = Overview.NONE;
    private Instant latestRead = Instant.now();
    private boolean isOutdated = true;
    private Optional<Location> lastEdit = Optional.empty();
    private Stop review = Stop.onRequest();
    private Stop edition = Stop.onRequest();

    /** An overview, and a stop that is due once any of its text has changed. */
    public record Basis(Overview overview, Stop untilEdit) {}

    /** Proofs are kept in the {@code cache}. The {@code listener} hears of each overview, and of none when that is outdated. It must not wait. */
    public Reviewer(Buffers buffers, Path cache, Consumer<Optional<Overview>> listener) {
        this.buffers = buffers;
        this.cache = cache;
        this.listener = listener;
    }

    public synchronized ProjectFinder projects() {
        return new ProjectFinder(buffers);
    }

    /** A file is opened, or has new text. */
    public synchronized void put(Buffer buffer) {
        Optional<Buffer> before = buffers.at(buffer.path());
        before.ifPresent(old -> lastEdit = Optional.of(new Location(
                buffer.path().toString(),
                1 + StringUtils.countMatches(StringUtils.getCommonPrefix(old.text(), buffer.text()), '\n'),
                0)));
        buffers = buffers.with(buffer);
        boolean isSame = before.map(old -> old.text().equals(buffer.text()))
                .orElseGet(() -> buffer.isSaved() && !watch.hasChanged(buffer.path(), latestRead));
        restart(isSame ? Sets.immutable.empty() : Sets.immutable.of(buffer.path()));
    }

    public synchronized void remove(String uri) {
        buffers.at(uri).ifPresent(buffer -> {
            buffers = buffers.without(buffer.path());
            restart(buffer.isSaved() ? Sets.immutable.empty() : Sets.immutable.of(buffer.path()));
        });
    }

    /** Takes up what has changed on disk. Saving text that has been reviewed changes nothing, unless an image's lines are read from it. */
    public synchronized void poll() {
        boolean hasImage =
                latest.sources().anySatisfy(source -> !source.program().isSource());
        ImmutableSet<Path> real = watch.changes()
                .reject(file -> !hasImage
                        && latest.buffers().at(file).filter(Buffer::isSaved).isPresent());
        if (real.notEmpty()) {
            restart(real);
        }
    }

    public synchronized void restart(ImmutableSet<Path> files) {
        review.request();
        review = Stop.onRequest();
        if (files.notEmpty()) {
            edition.request();
            edition = Stop.onRequest();
        }
        changed.addAllIterable(files);
        isOutdated = true;
        listener.accept(Optional.empty());
        Stop own = review;
        CompletableFuture.delayedExecutor(PAUSE.toMillis(), TimeUnit.MILLISECONDS, worker)
                .execute(() -> review(own));
    }

    /** Waits for an overview of the newest text, and then with some {@code patience} until it is good {@code enough}. */
    public synchronized Basis await(Predicate<Overview> enough, Duration patience) {
        Stop deadline = Stop.onRequest().orAfter(patience);
        try {
            while (isOutdated || !(latest.stage() == Overview.Stage.DONE || deadline.isDue() || enough.test(latest))) {
                wait(FileWatch.POLL.toMillis());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        return new Basis(latest, edition);
    }

    @Override
    public synchronized void close() {
        review.request();
        edition.request();
    }

    private void review(Stop stop) {
        Stocktake stocktake;
        Optional<Location> edit;
        synchronized (this) {
            stocktake = new Stocktake(projects(), programs, latest, changed.toImmutable());
            edit = lastEdit;
        }
        if (!stop.isDue()) {
            Instant started = Instant.now();
            Overview read = stocktake.take(stop);
            // Even a stopped stocktake has left programs for the next.
            watch.add(read.files(), started);
            if (!stop.isDue()) {
                watch.keepOnly(read.files());
            }
            new Review(read, cache, stop, overview -> accept(overview, started, stop)).run(edit);
            heap.trim();
        }
    }

    private synchronized void accept(Overview overview, Instant read, Stop stop) {
        if (!stop.isDue()) {
            latest = overview;
            latestRead = read;
            isOutdated = false;
            changed.clear();
            listener.accept(Optional.of(overview));
            notifyAll();
        }
    }
}
