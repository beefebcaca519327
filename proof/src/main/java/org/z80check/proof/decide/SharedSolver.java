package org.z80check.proof.decide;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.z80check.base.Stop;

/** Z3, started when it is first needed. */
final class SharedSolver implements AutoCloseable {
    private final Stop stop;
    private @Nullable Z3 z3;
    private @Nullable String unavailable;

    SharedSolver(Stop stop) {
        this.stop = stop;
    }

    Optional<Z3> get() {
        if (z3 == null && unavailable == null) {
            unavailable = Z3Library.load().orElse(null);
            z3 = unavailable == null ? new Z3(stop) : null;
        }
        return Optional.ofNullable(z3);
    }

    boolean hasStarted() {
        return z3 != null;
    }

    /** Why it could not be started, once that has been tried. */
    Optional<String> unavailable() {
        return Optional.ofNullable(unavailable);
    }

    @Override
    public void close() {
        if (z3 != null) {
            z3.close();
        }
    }
}
