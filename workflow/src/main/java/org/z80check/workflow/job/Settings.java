package org.z80check.workflow.job;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.z80check.base.Stop;
import org.z80check.kernel.result.Progress;

/** How hard to look. {@code time} is for each routine. Without {@code corpus}, no case is read or stored. {@code beforeStoring} runs before anything is stored. */
public record Settings(
        Optional<Engine> engine,
        long seed,
        OptionalLong cases,
        Optional<Duration> time,
        int threads,
        Optional<Path> corpus,
        Stop stop,
        Consumer<Progress> progress,
        Proving proving,
        Runnable beforeStoring) {

    public static final long DEFAULT_SEED = 1;

    private static final Duration MOMENT = Duration.ofMillis(500);

    /** With proofs that are made afresh, for a routine that runs alone. */
    public Settings(
            Optional<Engine> engine,
            long seed,
            OptionalLong cases,
            Optional<Duration> time,
            int threads,
            Optional<Path> corpus,
            Stop stop,
            Consumer<Progress> progress) {
        this(engine, seed, cases, time, threads, corpus, stop, progress, Proving.AFRESH, () -> {});
    }

    public static Settings defaults() {
        return new Settings(
                Optional.empty(),
                DEFAULT_SEED,
                OptionalLong.empty(),
                Optional.empty(),
                Runtime.getRuntime().availableProcessors(),
                Optional.empty(),
                Stop.onRequest(),
                progress -> {});
    }

    public Settings withoutCorpus() {
        return new Settings(
                engine, seed, cases, time, threads, Optional.empty(), stop, progress, proving, beforeStoring);
    }

    public Settings withCorpus(Path other) {
        return new Settings(
                engine, seed, cases, time, threads, Optional.of(other), stop, progress, proving, beforeStoring);
    }

    public Settings until(Stop other) {
        return new Settings(engine, seed, cases, time, threads, corpus, other, progress, proving, beforeStoring);
    }

    public Settings with(Proving other) {
        return new Settings(engine, seed, cases, time, threads, corpus, stop, progress, other, beforeStoring);
    }

    /** For a routine that runs beside others. */
    public Settings inCompany(Consumer<Progress> ownProgress, Runnable awaitTurn) {
        return new Settings(engine, seed, cases, time, threads, corpus, stop, ownProgress, proving, awaitTurn);
    }

    /** With less time, if reading the routine has taken more than a moment. At least half is left. */
    public Settings afterReading(Duration taken) {
        Duration excess = taken.minus(MOMENT);
        Optional<Duration> left = time.map(whole ->
                excess.isNegative() ? whole : Collections.max(List.of(whole.minus(excess), whole.dividedBy(2))));
        return new Settings(engine, seed, cases, left, threads, corpus, stop, progress, proving, beforeStoring);
    }

    /** Whether the user has left both the time and the number of cases open. */
    public boolean isOpen() {
        return time.isEmpty() && cases.isEmpty();
    }

    /** Due on Ctrl-C, or when the time of a routine that starts now is up. */
    public Stop startClock() {
        return time.map(stop::orAfter).orElse(stop);
    }
}
