package org.z80check.api.internal;

import java.nio.file.Path;
import java.util.function.Predicate;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.corpus.Entry;
import org.z80check.spec.result.Result;

/** Stored cases alone. */
public final class Replay {
    private Replay() {}

    public static Result all(Search search) {
        return of(search, entry -> true);
    }

    public static Result of(Search search, Predicate<Entry> chosen) {
        search.untilStopped(() -> search.stored().replayUnshrunk(chosen));
        if (search.tally().cases() == 0) {
            MutableList<String> told = search.notes().toList().withAll(search.warnings());
            throw new InputException(
                    Location.of(search.settings()
                            .corpus()
                            .map(Path::toString)
                            .orElse(search.job().name())),
                    "no stored case of contract " + search.binding().contract().name() + " applies to "
                            + search.job().name() + ", so nothing was checked",
                    told.isEmpty()
                            ? "`z80check check` stores what it finds, and --corpus names another archive."
                            : told.makeString("\n  "));
        }
        return Conclusion.of(search, Standing.passed("replay runs stored cases alone"));
    }
}
