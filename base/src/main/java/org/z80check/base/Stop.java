package org.z80check.base;

import java.time.Duration;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells long work when to end: on request, or at a deadline. */
public final class Stop {
    private final @Nullable Stop parent;
    private volatile OptionalLong deadline;
    private final Duration grace;
    private volatile boolean requested;
    private volatile long requestedAt;

    private Stop(@Nullable Stop parent, OptionalLong deadline, Duration grace) {
        this.grace = grace;
        this.parent = parent;
        this.deadline = deadline;
    }

    public static Stop onRequest() {
        return new Stop(null, OptionalLong.empty(), Duration.ZERO);
    }

    /** One that is also due once this much time has passed. */
    public Stop orAfter(Duration time) {
        return new Stop(this, OptionalLong.of(System.nanoTime() + time.toNanos()), Duration.ZERO);
    }

    /** One that is due a while after this one, for winding up. */
    public Stop withGrace(Duration time) {
        return new Stop(this, OptionalLong.empty(), time);
    }

    /** One with this one's own deadline brought forward. */
    public Stop sooner(Duration time) {
        return new Stop(this, deadline.stream().map(due -> due - time.toNanos()).findFirst(), Duration.ZERO);
    }

    /** One with this one's own deadline, which is otherwise due a while after another. */
    public Stop apartFrom(Stop other, Duration grace) {
        return new Stop(other, deadline, grace);
    }

    /** Does some work, whose time does not count toward this one's own deadline. */
    public <T> T notCounting(Supplier<T> work) {
        long started = System.nanoTime();
        T result = work.get();
        deadline.ifPresent(due -> deadline = OptionalLong.of(due + System.nanoTime() - started));
        return result;
    }

    public synchronized void request() {
        requestedAt = requested ? requestedAt : System.nanoTime();
        requested = true;
    }

    public boolean isDue() {
        return wasDue(0);
    }

    private boolean wasDue(long nanosAgo) {
        return (requested && System.nanoTime() - requestedAt >= nanosAgo)
                || (deadline.isPresent() && System.nanoTime() - deadline.getAsLong() >= nanosAgo)
                || (parent != null && parent.wasDue(nanosAgo + grace.toNanos()));
    }
}
