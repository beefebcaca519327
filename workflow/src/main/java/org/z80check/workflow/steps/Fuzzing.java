package org.z80check.workflow.steps;

import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;
import org.z80check.base.Stop;
import org.z80check.base.UserFiles;
import org.z80check.emulator.machine.Edge;
import org.z80check.fuzz.Batches;
import org.z80check.fuzz.BoundaryEngine;
import org.z80check.fuzz.Sampler;
import org.z80check.fuzz.jazzer.Campaign;
import org.z80check.fuzz.jazzer.InputCodec;
import org.z80check.fuzz.jazzer.Prober;
import org.z80check.fuzz.jazzer.Worker;
import org.z80check.fuzz.jazzer.WorkerReport;
import org.z80check.kernel.diagnosis.Reach;
import org.z80check.kernel.result.Verdict;
import org.z80check.kernel.run.Failures;
import org.z80check.kernel.run.Runner;
import org.z80check.kernel.run.Tally;
import org.z80check.proof.Proof;
import org.z80check.spec.result.Remarks;
import org.z80check.workflow.job.Settings;

/** Stored cases, boundary cases and a tour of the layouts, then Jazzer for as long as it is let. */
public final class Fuzzing {
    private static final long OPENING_CASES = 20_000;
    private static final int MOST_SEEDS = 256;
    private static final Duration BETWEEN_SAVES = Duration.ofSeconds(5);

    /** The archive's part. {@code saveFindings} stores those so far, and counts them. */
    public record Storing(Supplier<Course> replay, IntSupplier saveFindings, KeptInputs kept) {}

    private final Engines engines;
    private final Sampler sampler;
    private final Settings settings;
    private final Tally tally;
    private final Storing storing;
    private final Runner runner;
    private final Set<Edge> edges = new HashSet<>();
    private Stop nextSave = Stop.onRequest().orAfter(BETWEEN_SAVES);
    private ImmutableList<Failures.Failure> saved = Lists.immutable.empty();
    private int savedFindings;
    private long workerCases;
    private @Nullable Course opening;
    private Remarks remarks = Remarks.NONE;

    public Fuzzing(Engines engines, Tally tally, Storing storing) {
        this.engines = engines;
        this.tally = tally;
        this.storing = storing;
        sampler = engines.sampler();
        settings = engines.settings();
        runner = sampler.newRunner();
    }

    /** {@code workerMain} is the main class of each child JVM. It must call {@link Worker#serve}, and pose the problem from the {@code words}. */
    public Standing run(Class<?> workerMain, ImmutableList<String> words) {
        Course course = Course.START.then(() -> fuzz(workerMain, words));
        return new Standing(
                Objects.requireNonNullElse(opening, Course.START)
                        .and(Course.of(remarks))
                        .and(course),
                Proof.none("`fuzz` only runs cases; try `z80check prove`", Lists.immutable.withAll(edges)),
                Verdict.PASSED);
    }

    private Course fuzz(Class<?> workerMain, ImmutableList<String> words) {
        long cases = settings.cases().orElse(Long.MAX_VALUE) - openingCases();
        Optional<String> trouble = guide(workerMain, words, cases);
        open(() -> {});
        if (trouble.isEmpty()) {
            return Course.of(
                    workerCases > 0
                            ? Remarks.NONE
                            : Remarks.NONE.warning("The run ended before Jazzer had started. Give it more --time."));
        }
        remarks = remarks.noting((workerCases == 0 ? "Jazzer cannot run here: " : "Jazzer stopped early: ")
                + trouble.get() + ". Random cases, with no guidance, ran in its place.");
        Runnable tick = () -> tick("random cases, since Jazzer cannot run", () -> {});
        Batches batches = new Batches(sampler::newRunner, settings.threads(), engines.stop(), tally, tick);
        engines.random(settings.seed() + 1, Math.max(0, cases - workerCases), batches);
        return Course.RAN;
    }

    private long openingCases() {
        return Math.min(
                settings.cases().orElse(Long.MAX_VALUE) / 2,
                Math.min(OPENING_CASES, engines.pace().defaultCases()));
    }

    /** It runs once, while the workers' JVMs are starting. */
    private void open(Runnable scout) {
        if (opening == null) {
            opening = Course.START
                    .then(storing.replay())
                    .then(() -> {
                        scout.run();
                        return engines.boundaryCases(tally);
                    })
                    .then(() -> engines.randomCases(tally, 0, openingCases()));
        }
    }

    /** Gives the reason if every worker has failed. */
    private Optional<String> guide(Class<?> workerMain, ImmutableList<String> words, long cases) {
        Stop stop = engines.stop();
        KeptInputs kept = storing.kept();
        try (Campaign campaign = new Campaign()) {
            kept.resume(campaign.workspace());
            ImmutableList<byte[]> seeds = seeds();
            if (stop.isDue()) {
                return Optional.empty();
            }
            for (byte[] seed : seeds) {
                campaign.workspace().addSeed(seed);
            }
            campaign.start(workerMain, words, sampler.anyCase(), settings.seed(), cases, settings.threads());
            // Whether a worker sees these in time is chance, so a run of so many cases, which should repeat, keeps
            // none.
            Consumer<byte[]> keep = settings.cases().isPresent() ? input -> {} : campaign.workspace()::addInput;
            open(() -> new Prober(sampler, settings.seed(), tally, keep)
                    .scout(seeds, engines.pace(), openingCases(), stop));
            campaign.follow(stop, this::hear, () -> tick("fuzzing", () -> kept.save(campaign.workspace())));
            kept.save(campaign.workspace());
            remarks = kept.remarks();
            // Ctrl-C reaches the workers too, which is no failure.
            ImmutableList<String> failures = campaign.failures();
            if (stop.isDue() && failures.notEmpty() && !settings.stop().isDue()) {
                remarks = remarks.noting(
                        failures.size() + " of Jazzer's workers stopped early: " + failures.getFirst() + ".");
            }
            return stop.isDue() ? Optional.empty() : failures.getFirstOptional();
        } catch (IOException e) {
            return Optional.of("it needs a temporary folder and a second JVM (" + UserFiles.reason(e) + ")");
        }
    }

    private ImmutableList<byte[]> seeds() {
        InputCodec codec = new InputCodec(sampler.space());
        ImmutableList<long[]> points = new BoundaryEngine(sampler, settings.seed()).points();
        runner.load(sampler.anyCase());
        MutableList<byte[]> seeds = Lists.mutable.empty();
        seeds.add(codec.encode(sampler.space().save(runner.slots()), 1));
        for (int i = 0; i < points.size(); i += 1 + points.size() / MOST_SEEDS) {
            seeds.add(codec.encode(points.get(i), i));
        }
        return seeds.toImmutable();
    }

    private void hear(WorkerReport report) {
        report.addTo(tally, runner);
        edges.addAll(report.edges());
        workerCases += report.cases();
    }

    /** Findings are stored as they come, so a run that is killed loses none. */
    private void tick(String phase, Runnable alsoSave) {
        ImmutableList<Failures.Failure> failures = tally.failures().all();
        if (nextSave.isDue()) {
            if (!failures.equals(saved)) {
                savedFindings = storing.saveFindings().getAsInt();
                saved = failures;
            }
            alsoSave.run();
            nextSave = Stop.onRequest().orAfter(BETWEEN_SAVES);
        }
        engines.ticker()
                .tick(
                        phase,
                        tally,
                        failures.equals(saved) ? savedFindings : failures.size(),
                        () -> Optional.of(Reach.of(sampler.rig(), edges)));
    }
}
