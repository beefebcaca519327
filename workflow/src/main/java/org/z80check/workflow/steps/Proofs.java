package org.z80check.workflow.steps;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.Location;
import org.z80check.base.Stop;
import org.z80check.base.Threads;
import org.z80check.fuzz.ExhaustiveEngine;
import org.z80check.fuzz.InputSpace;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.result.Verdict;
import org.z80check.kernel.run.Tally;
import org.z80check.proof.Proof;
import org.z80check.proof.Prover;
import org.z80check.proof.decide.Budget;
import org.z80check.proof.decide.Z3Library;
import org.z80check.workflow.job.Proving;

/** The ways to try for a proof, each with its budget. */
public record Proofs(Engines engines) {
    private static final Duration DEFAULT_TIME = Duration.ofSeconds(60);

    /** Its work is counted. This is several times what the largest budget takes, so that a slow machine gives the same verdict. */
    private static final Duration LONGEST_ATTEMPT = Duration.ofSeconds(90);

    private static final Duration LONGEST_AFTER_A_FAILURE = Duration.ofSeconds(5);
    private static final long MOST_INPUTS_WITHOUT_SOLVER = 1L << 24;

    /** Loading Z3 takes a good part of a check, so it goes on beside the first cases and layouts, unless the inputs are few enough to enumerate. */
    public Standing loadSolverBeside(Supplier<Standing> search) {
        if (engines.sampler().space().size() <= MOST_INPUTS_WITHOUT_SOLVER
                || engines.settings().threads() == 1
                || engines.settings().proving() instanceof Proving.Never) {
            return search.get();
        }
        CompletableFuture<Void> loaded = Threads.start(Z3Library::load);
        try {
            return search.get();
        } finally {
            // A process that ended halfway through unpacking would leave the files behind.
            loaded.join();
        }
    }

    /** The short try that follows fuzzing. Where that has found faults, it looks for the ones that fuzzing missed. */
    public Proof attempt(Tally tally) {
        if (engines.settings().proving() instanceof Proving.Never) {
            return Proof.none("--no-proof was given");
        }
        boolean failed = !tally.failures().isEmpty();
        Stop stop = engines.settings().time().isPresent()
                ? engines.stop()
                : engines.settings().stop().orAfter(failed ? LONGEST_AFTER_A_FAILURE : LONGEST_ATTEMPT);
        return prove(tally, failed ? Budget.AFTER_A_FAILURE : Budget.SHORT, stop, false);
    }

    public Standing insist(Tally tally) {
        Duration time = engines.settings().time().orElse(DEFAULT_TIME);
        Proof proof = prove(
                tally,
                Budget.lasting(time, engines.settings().threads()),
                engines.stop().orAfter(time),
                false);
        Course course = proof.complete() || !tally.failures().isEmpty()
                ? Course.START
                : Course.START.noting(
                        "Give it longer with --time, or narrow the inputs with --require. `z80check fuzz` can still look for faults.");
        return new Standing(course, proof, Verdict.UNKNOWN);
    }

    /**
     * Runs every input in the usual layout. That is a proof once symbolic execution shows that garbage does not matter
     * and that the other layouts compute the same; what is left over is enumerated with its garbage.
     */
    public Standing enumerate(Tally tally, Verdict otherwise) {
        InputSpace space = engines.sampler().space();
        if (space.size() > ExhaustiveEngine.MOST_INPUTS) {
            double bits = space.domains().sumOfDouble(domain -> Math.log((double) domain.size()) / Math.log(2));
            throw Location.of("--engine")
                    .error(
                            "the inputs have " + Math.round(Math.ceil(bits - 1e-9))
                                    + " bits, and `exhaustive` takes at most 32",
                            "Leave out --engine, or narrow the inputs with --require.");
        }
        ImmutableList<Harness> harnesses = engines.sampler().problem().allHarnesses();
        if (!engines.everyInput(tally, harnesses.take(1))) {
            return new Standing(Course.RAN, Proof.none("it was stopped before every input had run"), otherwise);
        }
        Proof proof = prove(tally, Budget.enumerationOnly(), engines.stop(), true);
        if (!proof.complete()) {
            engines.everyInput(tally, harnesses.drop(1));
        }
        return new Standing(Course.RAN, proof, otherwise);
    }

    private Proof prove(Tally tally, Budget budget, Stop stop, boolean usualIsExhausted) {
        Runnable tick = () -> engines.ticker().tick("proof", tally);
        Prover.Plan plan = new Prover.Plan(budget, engines.settings().threads(), stop, usualIsExhausted, tick);
        return Prover.prove(engines.sampler().rig(), tally, plan);
    }
}
