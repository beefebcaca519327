package org.z80check.api.internal;

import java.util.Locale;
import org.z80check.fuzz.ExhaustiveEngine;
import org.z80check.spec.result.Result;

/** What each command does with one routine. */
public final class Workflows {
    private Workflows() {}

    /** Stored cases, boundary cases, random cases, then a short try at proof; or else one engine alone. */
    public static Result check(Search search) {
        Settings settings = search.settings();
        if (settings.engine().isPresent()) {
            return Conclusion.of(search, runAlone(settings.engine().get(), search));
        }
        search.stored().replay();
        search.runBoundaryCases();
        search.runRandomCases(cases(search), search.stop());
        return Conclusion.of(search, Standing.passed("no proof was tried"));
    }

    private static Standing runAlone(Engine engine, Search search) {
        switch (engine) {
            case BOUNDARY -> search.runBoundaryCases();
            case RANDOM -> search.runRandomCases(cases(search), search.stop());
            case EXHAUSTIVE -> {
                ExhaustiveEngine all = new ExhaustiveEngine(
                        search.sampler().space(),
                        search.binding().harnesses(),
                        search.pace(),
                        search.settings().seed());
                search.batches("every case", search.stop()).run(all.batches(), all);
            }
        }
        return Standing.passed("--engine " + engine.name().toLowerCase(Locale.ROOT) + " tries no proof");
    }

    /** With a time and no count, the time alone ends the run. */
    private static long cases(Search search) {
        Settings settings = search.settings();
        return settings.cases()
                .orElseGet(() -> settings.time().isPresent()
                        ? Long.MAX_VALUE
                        : search.pace().defaultCases());
    }
}
