package org.z80check.api;

import org.jspecify.annotations.Nullable;

/** A file, name or value that z80check cannot use. The message gives the place, the cause and a way to mend it. */
public final class UnusableInputException extends RuntimeException {
    /** The cause is what a model threw, where one did. */
    public UnusableInputException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
