package org.z80check.api.internal;

import java.nio.file.Path;
import java.util.function.Predicate;
import org.z80check.corpus.Entry;
import org.z80check.emulator.text.InputException;
import org.z80check.emulator.text.Location;
import org.z80check.spec.result.Result;

/** Stored cases alone. */
public final class Replay {
    private Replay() {}

    public static Result all(Search search) {
        return of(search, entry -> true);
    }

    public static Result of(Search search, Predicate<Entry> chosen) {
        search.stored().replayUnshrunk(chosen);
        if (search.tally().cases() == 0) {
            throw new InputException(
                    Location.of(search.settings()
                            .corpus()
                            .map(Path::toString)
                            .orElse(search.job().name())),
                    "no stored case of contract " + search.binding().contract().name() + " applies to "
                            + search.job().name() + ", so nothing was checked",
                    search.notes().isEmpty()
                            ? "`z80check check` stores what it finds, and --corpus names another archive."
                            : search.notes().makeString("\n  "));
        }
        return Conclusion.of(search, Standing.passed("replay runs stored cases alone"));
    }
}
