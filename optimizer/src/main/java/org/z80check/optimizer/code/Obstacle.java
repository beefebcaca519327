package org.z80check.optimizer.code;

import static java.util.Objects.requireNonNull;

/** The routine cannot be rewritten safely. The message is a clause that says why. */
public final class Obstacle extends RuntimeException {
    public Obstacle(String reason) {
        super(reason, null, false, false);
    }

    public String reason() {
        return requireNonNull(getMessage());
    }
}
