package org.z80check.api.internal;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.base.Stop;
import org.z80check.base.Threads;
import org.z80check.fuzz.ExhaustiveEngine;
import org.z80check.fuzz.InputSpace;
import org.z80check.proof.Proof;
import org.z80check.proof.Prover;
import org.z80check.proof.decide.Budget;
import org.z80check.proof.decide.Z3Library;
import org.z80check.spec.binding.Harness;
import org.z80check.spec.result.Verdict;

/** The ways to try for a proof, each with its budget. */
final class Proofs {
    private static final Duration DEFAULT_TIME = Duration.ofSeconds(60);

    private static final long MOST_INPUTS_WITHOUT_SOLVER = 1L << 20;

    private Proofs() {}

    /** The short try that follows fuzzing. Where that has found faults, it looks for the ones that fuzzing missed. */
    static Standing attempt(Search search) {
        Budget budget = search.tally().failures().isEmpty() ? Budget.SHORT : Budget.AFTER_A_FAILURE;
        return Standing.of(prove(search, budget, search.stop(), false), Verdict.PASSED);
    }

    /** Loading Z3 takes a good part of a check, so it goes on beside fuzzing, unless the inputs are few enough to enumerate. */
    static CompletableFuture<Void> loadSolver(Search search) {
        return search.sampler().space().size() <= MOST_INPUTS_WITHOUT_SOLVER
                        || search.settings().threads() == 1
                ? CompletableFuture.completedFuture(null)
                : Threads.start(Z3Library::load);
    }

    static Standing insist(Search search) {
        Settings settings = search.settings();
        Duration time = settings.time().orElse(DEFAULT_TIME);
        Proof proof = prove(
                search, Budget.lasting(time, settings.threads()), search.stop().orAfter(time), false);
        if (!proof.complete() && search.tally().failures().isEmpty()) {
            search.notes()
                    .add(
                            "Give it longer with --time, or narrow the inputs with --require. `z80check fuzz` can still look for faults.");
        }
        return Standing.of(proof, Verdict.UNKNOWN);
    }

    /**
     * Runs every input in the usual layout. That is a proof once symbolic execution shows that garbage does not matter
     * and that the other layouts compute the same; what is left over is enumerated with its garbage.
     */
    static Standing enumerate(Search search, Verdict otherwise) {
        InputSpace space = search.sampler().space();
        if (space.size() > ExhaustiveEngine.MOST_INPUTS) {
            double bits = space.domains().sumOfDouble(domain -> Math.log((double) domain.size()) / Math.log(2));
            throw new InputException(
                    Location.of("--engine"),
                    "the inputs have " + Math.round(Math.ceil(bits - 1e-9))
                            + " bits, and `exhaustive` takes at most 32",
                    "Leave out --engine, or narrow the inputs with --require.");
        }
        ImmutableList<Harness> harnesses = search.binding().harnesses();
        if (!runAll(search, harnesses.take(1))) {
            return new Standing(
                    otherwise,
                    "it was stopped before every input had run",
                    Optional.empty(),
                    Lists.immutable.empty(),
                    0);
        }
        Standing standing = Standing.of(prove(search, Budget.enumerationOnly(), search.stop(), true), otherwise);
        if (standing.verdict() != Verdict.PROVED) {
            runAll(search, harnesses.drop(1));
        }
        return standing;
    }

    private static boolean runAll(Search search, ImmutableList<Harness> harnesses) {
        ExhaustiveEngine all = new ExhaustiveEngine(
                search.sampler().space(),
                harnesses,
                search.pace(),
                search.settings().seed());
        return search.batches("every input", search.stop()).run(all.batches(), all);
    }

    private static Proof prove(Search search, Budget budget, Stop stop, boolean usualIsExhausted) {

        return Prover.prove(
                search.binding(),
                search.tally(),
                new Prover.Plan(
                        budget, search.settings().threads(), stop, usualIsExhausted, () -> search.report("proof")));
    }
}
