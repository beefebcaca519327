package org.z80check.eclipse.report;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Something that may point into a file. */
public interface Located {
    /** Relative to the folder where the command ran, unless it is absolute. */
    @Nullable
    String file();

    /** From 1, or 0 if it is not known. */
    default int line() {
        return 0;
    }

    /** From 1, or 0 if it is not known. */
    default int column() {
        return 0;
    }

    /** The nearest label, with an offset, if it is an instruction. */
    default @Nullable String label() {
        return null;
    }

    /** Its place in words. */
    default String cite() {
        return line() > 0 ? file() + ":" + line() : Objects.requireNonNullElse(label(), String.valueOf(file()));
    }
}
