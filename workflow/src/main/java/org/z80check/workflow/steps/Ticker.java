package org.z80check.workflow.steps;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.z80check.kernel.result.Coverage;
import org.z80check.kernel.result.Progress;
import org.z80check.kernel.run.Tally;

/** Tells the user how far a search has got, unless it has only just done so. */
public final class Ticker {
    private static final long NANOS_BETWEEN_REPORTS = 250_000_000;

    private final String name;
    private final Consumer<Progress> listener;
    private final long started = System.nanoTime();
    private long reported = started;

    public Ticker(String name, Consumer<Progress> listener) {
        this.name = name;
        this.listener = listener;
    }

    public void tick(String phase, Tally tally) {
        tick(phase, tally, tally.failures().all().size(), Optional::empty);
    }

    void tick(String phase, Tally tally, int findings, Supplier<Optional<Coverage>> coverage) {
        long now = System.nanoTime();
        if (now - reported > NANOS_BETWEEN_REPORTS) {
            reported = now;
            listener.accept(new Progress(
                    name, phase, tally.cases(), Duration.ofNanos(now - started), findings, coverage.get()));
        }
    }
}
