package org.z80check.workflow;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.Location;
import org.z80check.base.Stop;
import org.z80check.corpus.Cases;
import org.z80check.kernel.diagnosis.Diagnosis;
import org.z80check.kernel.diagnosis.Reach;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.result.Coverage;
import org.z80check.kernel.result.Finding;
import org.z80check.kernel.result.Verdict;
import org.z80check.kernel.run.Rig;
import org.z80check.kernel.run.Tally;
import org.z80check.proof.Proof;
import org.z80check.proof.decide.Decider;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.result.Result;
import org.z80check.spec.result.TracedCase;
import org.z80check.workflow.archive.StoredCases;
import org.z80check.workflow.job.Engine;
import org.z80check.workflow.job.Job;
import org.z80check.workflow.job.Proving;
import org.z80check.workflow.job.Settings;
import org.z80check.workflow.steps.Course;
import org.z80check.workflow.steps.Engines;
import org.z80check.workflow.steps.Fuzzing;
import org.z80check.workflow.steps.KeptInputs;
import org.z80check.workflow.steps.Proofs;
import org.z80check.workflow.steps.Reuse;
import org.z80check.workflow.steps.Shrinking;
import org.z80check.workflow.steps.Standing;
import org.z80check.workflow.steps.Ticker;

/** The steps that each command takes with one routine, in order. */
public final class Workflows {
    /** Work is counted, so that verdicts repeat. This catches what the counts miss, in a check with no --time. */
    private static final Duration LONGEST_CASES = Duration.ofSeconds(20);

    private final Job job;
    private final Binding binding;
    private final Settings settings;
    private final Stop stop;
    private final Ticker ticker;
    private final Engines engines;
    private final Proofs proofs;
    private final Shrinking shrinking;
    private final StoredCases stored;
    private final Reuse reuse;
    private final Tally tally = new Tally();

    private Workflows(Job job, Binding binding, Settings settings, Stop stop) {
        this.job = job;
        this.binding = binding;
        this.settings = settings;
        this.stop = stop;
        ticker = new Ticker(job.name(), settings.progress());
        engines = new Engines(binding.problem(), settings, stop, ticker);
        proofs = new Proofs(engines);
        shrinking = new Shrinking(engines);
        stored = new StoredCases(job, binding, settings.corpus());
        reuse = new Reuse(engines, tally, job.portableName());
    }

    /** Stored cases, a few boundary and random cases, a short try at proof, and without one more cases; or else one engine alone. */
    public static Result check(Job job, Binding binding, Settings settings) {
        return checking(job, binding, settings).check();
    }

    /** As {@link #check}, but it adds nothing to the archive. */
    public static Result preview(Job job, Binding binding, Settings settings) {
        Workflows steps = checking(job, binding, settings);
        steps.stored.storeNothing();
        return steps.check();
    }

    public static Result prove(Job job, Binding binding, Settings settings) {
        if (settings.engine().orElse(Engine.EXHAUSTIVE) != Engine.EXHAUSTIVE) {
            throw Location.of("--engine")
                    .error("of the engines, only `exhaustive` can prove", "Use `check` for the others.");
        }
        Workflows steps = new Workflows(job, binding, settings, settings.startClock());
        return steps.conclude(
                settings.engine().isPresent()
                        ? steps.proofs.enumerate(steps.tally, Verdict.UNKNOWN)
                        : steps.reuse.or(
                                "prove",
                                Course.START,
                                () -> steps.proofs.loadSolverBeside(() -> steps.proofs.insist(steps.tally))));
    }

    /** See {@link Fuzzing#run} for {@code workerMain}. */
    public static Workflow fuzz(Class<?> workerMain) {
        return (job, binding, settings) ->
                new Workflows(job, binding, settings, settings.startClock()).fuzzWith(workerMain);
    }

    /** Stored cases alone. Their failures are reported as they are stored. */
    public static Result replay(Job job, Binding binding, Settings settings) {
        Workflows steps = new Workflows(job, binding, settings, settings.startClock());
        Course course = Course.START.then(steps::storedCases);
        if (steps.tally.cases() == 0) {
            ImmutableList<String> told = course.remarks().all();
            throw Location.of(settings.corpus().map(Path::toString).orElse(job.name()))
                    .error(
                            "no stored case of contract " + binding.contract().name() + " applies to " + job.name()
                                    + ", so nothing was checked",
                            told.isEmpty()
                                    ? "`z80check check` stores what it finds, and --corpus names another archive."
                                    : told.makeString("\n  "));
        }
        steps.stored.failures().forEach(steps.shrinking::keep);
        return steps.conclude(Standing.passed(course, "replay runs stored cases alone"));
    }

    /** One case: a stored case's file, or words such as {@code p1.x=8}. */
    public static TracedCase trace(Job job, List<String> words) {
        Binding binding = job.bind();
        boolean isFile = words.size() == 1 && (!words.get(0).contains("=") || new File(words.get(0)).isFile());
        Case given = isFile ? Cases.fromFile(binding, Path.of(words.get(0))) : Cases.fromWords(binding, words);
        Rig rig = new Rig(binding.problem());
        return new TracedCase(
                job.name(), rig, Optional.of(binding.contract()), given, Diagnosis.of(rig.runner(), given));
    }

    private static Workflows checking(Job job, Binding binding, Settings settings) {
        boolean plain = settings.isOpen() && settings.engine().isEmpty();
        return new Workflows(
                job, binding, settings, plain ? settings.stop().orAfter(LONGEST_CASES) : settings.startClock());
    }

    private Result check() {
        return conclude(settings.engine().map(this::runAlone).orElseGet(this::runAll));
    }

    private Standing runAll() {
        Course replayed = Course.START.then(this::storedCases);
        return replayed.cutShort()
                ? Standing.passed(replayed, Decider.STOPPED)
                : reuse.or("check", Course.RAN, () -> proofs.loadSolverBeside(this::search))
                        .after(replayed);
    }

    /** A proof makes most cases pointless, so it comes after only a glance, unless that shows a fault. A proof could also take all of a given time. */
    private Standing search() {
        boolean proofFirst =
                settings.isOpen() && tally.failures().isEmpty() && !(settings.proving() instanceof Proving.Never);
        Tally glance = new Tally();
        Course course = proofFirst ? engines.glance(glance) : Course.START;
        if (!proofFirst || !glance.failures().isEmpty()) {
            course = openingCases();
            tally.absorb(glance);
            shrinkWhileThereIsTime();
            return afterProof(course, attempt());
        }
        tally.absorb(glance);
        Proof proof = attempt();
        boolean isSettled = proof.complete()
                && tally.failures().isEmpty()
                && engines.sampler().rig().edges().containsAllIterable(proof.edges());
        if (isSettled || stop.isDue()) {
            return new Standing(course, proof, Verdict.PASSED);
        }
        boolean mayHaveStoppedEarly = !proof.complete() && tally.failures().isEmpty();
        course = course.then(this::openingCases);
        // Once a fault is known, the prover goes on past a gap, to look for others in the later layouts.
        return afterProof(course, mayHaveStoppedEarly && !tally.failures().isEmpty() ? attempt() : proof);
    }

    private Course openingCases() {
        return Course.START.then(() -> engines.boundaryCases(tally)).then(() -> engines.firstRandomCases(tally));
    }

    private Proof attempt() {
        return settings.isOpen() ? stop.notCounting(() -> proofs.attempt(tally)) : proofs.attempt(tally);
    }

    private Standing afterProof(Course soFar, Proof proof) {
        Course course = soFar;
        if (!proof.complete() && tally.failures().isEmpty() && settings.cases().isEmpty() && !stop.isDue()) {
            course = course.then(() -> engines.moreRandomCases(tally));
        }
        if (!proof.complete() && settings.time().isPresent() && settings.cases().isEmpty() && !stop.isDue()) {
            shrinkWhileThereIsTime();
            course = course.then(() -> engines.randomCases(tally, 2, Long.MAX_VALUE));
        }
        return new Standing(course, proof, Verdict.PASSED);
    }

    private Standing runAlone(Engine engine) {
        String why = "--engine " + engine.name().toLowerCase(Locale.ROOT) + " tries no proof";
        return switch (engine) {
            case BOUNDARY -> Standing.passed(engines.boundaryCases(tally), why);
            case RANDOM -> Standing.passed(engines.randomCases(tally, 0, engines.casesAlone()), why);
            case JQWIK -> Standing.passed(engines.jqwikCases(tally, engines.casesAlone()), why);
            case EXHAUSTIVE -> proofs.enumerate(tally, Verdict.PASSED);
        };
    }

    private Result fuzzWith(Class<?> workerMain) {
        Fuzzing.Storing storing = new Fuzzing.Storing(
                this::storedCases,
                () -> shrinking.findings(tally).collect(stored::save).size(),
                new KeptInputs(engines.sampler(), job.portableName(), settings.corpus()));
        return conclude(new Fuzzing(engines, tally, storing).run(workerMain, job.words()));
    }

    private Course storedCases() {
        return Course.of(stored.replay(
                engines.sampler().newRunner(), tally, settings.seed(), stop, () -> ticker.tick("stored cases", tally)));
    }

    /** With --time, there is only a moment left for it at the end. */
    private void shrinkWhileThereIsTime() {
        if (settings.time().isPresent()) {
            shrinking.findings(tally);
        }
    }

    private Result conclude(Standing reached) {
        Standing standing = reached.unlessBarelyStarted(engines, tally.cases());
        // Shrinking runs cases too, and they are no part of the coverage.
        Coverage coverage = Reach.of(engines.sampler().rig(), standing.proof().edges());
        ImmutableList<Finding> shrunk = shrinking.findings(tally);
        settings.beforeStoring().run();
        ImmutableList<Finding> findings =
                shrunk.collect(finding -> stored.save(finding.withHints(Hints.of(job, binding, finding))));
        return new Conclusion(job.name(), binding, engines.sampler(), tally, standing)
                .result(settings.seed(), coverage, findings, shrinking.remarks().and(stored.unsaved()));
    }
}
