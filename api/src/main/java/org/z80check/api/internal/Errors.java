package org.z80check.api.internal;

import java.util.Objects;
import java.util.function.Supplier;
import org.z80check.api.UnusableInputException;
import org.z80check.base.InputException;
import org.z80check.base.Suggestions;

/** Keeps the internal exception from reaching users' code. */
public final class Errors {
    private Errors() {}

    public static <T> T translating(Supplier<T> work) {
        try {
            return work.get();
        } catch (InputException e) {
            throw new UnusableInputException(Objects.requireNonNull(e.getMessage()), null);
        }
    }

    static UnusableInputException unknown(String what, String name, Iterable<String> known) {
        return new UnusableInputException(
                ("there is no " + what + " `" + name + "`. " + Suggestions.didYouMean(name, known)).strip(), null);
    }
}
