package org.z80check.lsp.review;

import java.util.Optional;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.z80check.base.InputException;
import org.z80check.base.Location;

/** Keeps a fault of z80check's own from ending the server, or from looking like a clean answer. */
public final class Crashes {
    private Crashes() {}

    /** Whatever goes wrong in the work comes out as an {@link InputException}. */
    public static <T> T asErrors(Location where, Supplier<T> work) {
        try {
            return work.get();
        } catch (InputException e) {
            throw e;
        } catch (OutOfMemoryError e) {
            throw where.error("z80check ran out of memory", "Give it more, as with Z80CHECK_JAVA_OPTS=-Xmx4g.");
        } catch (RuntimeException | Error e) {
            Logger.getLogger(Crashes.class.getName()).log(Level.SEVERE, where.toString(), e);
            throw where.error(
                    "z80check has crashed: " + e,
                    "This is a fault in z80check, not in your routine. Its log has more.");
        }
    }

    /** Whatever goes wrong in a step. */
    public static Optional<InputException> failureOf(Location where, Runnable step) {
        try {
            return asErrors(where, () -> {
                step.run();
                return Optional.empty();
            });
        } catch (InputException e) {
            return Optional.of(e);
        }
    }
}
