package org.z80check.api.internal;

import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.base.Stop;
import org.z80check.fuzz.jqwik.JqwikEngine;
import org.z80check.spec.result.Result;
import org.z80check.spec.result.Verdict;

/** What each command does with one routine. */
public final class Workflows {
    /** Work is counted, so that verdicts repeat. These catch what the counts miss, in a check with no --time. */
    private static final Duration LONGEST_CHECK = Duration.ofSeconds(20);

    private static final Duration LONGEST_AFTER_A_FAILURE = Duration.ofSeconds(5);
    private static final Duration LONGEST_RANDOM = Duration.ofSeconds(8);

    private static final int FEWER_AFTER_A_FAILURE = 16;

    private Workflows() {}

    /** Stored cases, boundary cases, random cases, then a short try at proof; or else one engine alone. */
    public static Result check(Search search) {
        Settings settings = search.settings();
        if (settings.engine().isPresent()) {
            return Conclusion.of(search, runAlone(settings.engine().get(), search));
        }
        boolean plain = settings.time().isEmpty() && settings.cases().isEmpty();
        if (plain) {
            search.limitTo(LONGEST_CHECK);
        }
        CompletableFuture<Void> solverLoaded = Proofs.loadSolver(search);
        try {
            search.untilStopped(() -> runCases(search, plain));
        } finally {
            // A process that ended halfway through unpacking would leave the files behind.
            solverLoaded.join();
        }
        if (settings.time().isEmpty()) {
            search.limitTo(search.tally().failures().isEmpty() ? LONGEST_CHECK : LONGEST_AFTER_A_FAILURE);
        } else {
            search.explainWhileThereIsTime();
        }
        Standing standing = Proofs.attempt(search);
        boolean timeToSpend = settings.time().isPresent()
                && settings.cases().isEmpty()
                && !search.stop().isDue();
        if (standing.verdict() != Verdict.PROVED && timeToSpend) {
            search.explainWhileThereIsTime();
            search.runRandomCases(Long.MAX_VALUE, search.stop());
        }
        return Conclusion.of(search, standing);
    }

    private static void runCases(Search search, boolean plain) {
        search.stored().replay();
        search.runBoundaryCases();
        // Once the verdict is in, the user is waiting to read it, and the solver looks for what is rare.
        long usual = search.pace().defaultCases() / (search.tally().failures().isEmpty() ? 1 : FEWER_AFTER_A_FAILURE);
        Stop until = plain ? search.stop().orAfter(LONGEST_RANDOM) : search.stop();
        if (!search.runRandomCases(search.settings().cases().orElse(usual), until) && plain && until.isDue()) {
            search.notes().add("The cases are so slow that the clock ended them. --time or --cases gives them longer.");
        }
    }

    public static Result prove(Search search) {
        Optional<Engine> engine = search.settings().engine();
        if (engine.isPresent() && engine.get() != Engine.EXHAUSTIVE) {
            throw new InputException(
                    Location.of("--engine"),
                    "of the engines, only `exhaustive` can prove",
                    "Use `check` for the others.");
        }
        return Conclusion.of(
                search, engine.isPresent() ? Proofs.enumerate(search, Verdict.UNKNOWN) : Proofs.insist(search));
    }

    private static Standing runAlone(Engine engine, Search search) {
        switch (engine) {
            case BOUNDARY -> search.runBoundaryCases();
            case RANDOM -> search.runRandomCases(cases(search), search.stop());
            case JQWIK -> {
                JqwikEngine jqwik = new JqwikEngine(
                        search.sampler(), search.pace(), search.settings().seed(), cases(search));
                search.batches("jqwik's cases", search.stop()).run(jqwik.batches(), jqwik);
            }
            case EXHAUSTIVE -> {
                return Proofs.enumerate(search, Verdict.PASSED);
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
