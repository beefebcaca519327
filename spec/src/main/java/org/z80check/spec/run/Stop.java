package org.z80check.spec.run;

import java.time.Duration;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Tells long work when to end: on request, or at a deadline. */
public final class Stop {
    private final @Nullable Stop parent;
    private final OptionalLong deadline;
    private volatile boolean requested;

    private Stop(@Nullable Stop parent, OptionalLong deadline) {
        this.parent = parent;
        this.deadline = deadline;
    }

    public static Stop onRequest() {
        return new Stop(null, OptionalLong.empty());
    }

    /** One that is also due once this much time has passed. */
    public Stop orAfter(Duration time) {
        return new Stop(this, OptionalLong.of(System.nanoTime() + time.toNanos()));
    }

    /** One that can be requested without stopping this one. */
    public Stop child() {
        return new Stop(this, OptionalLong.empty());
    }

    public void request() {
        requested = true;
    }

    public boolean isDue() {
        return requested
                || (deadline.isPresent() && System.nanoTime() - deadline.getAsLong() >= 0)
                || (parent != null && parent.isDue());
    }
}
