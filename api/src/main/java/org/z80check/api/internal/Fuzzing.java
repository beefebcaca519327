package org.z80check.api.internal;

import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.Stop;
import org.z80check.base.UserFiles;
import org.z80check.emulator.machine.Edge;
import org.z80check.fuzz.Batches;
import org.z80check.fuzz.BoundaryEngine;
import org.z80check.fuzz.InputSpace;
import org.z80check.fuzz.RandomEngine;
import org.z80check.fuzz.jazzer.Campaign;
import org.z80check.fuzz.jazzer.InputCodec;
import org.z80check.fuzz.jazzer.Prober;
import org.z80check.fuzz.jazzer.Worker;
import org.z80check.fuzz.jazzer.WorkerReport;
import org.z80check.spec.diagnosis.Reach;
import org.z80check.spec.result.Progress;
import org.z80check.spec.result.Result;
import org.z80check.spec.result.Verdict;
import org.z80check.spec.run.Failures;
import org.z80check.spec.run.Runner;

/** Stored cases, boundary cases and a tour of the layouts, then Jazzer for as long as it is let. */
public final class Fuzzing {
    private static final long OPENING_CASES = 20_000;
    private static final int MOST_SEEDS = 256;
    private static final Duration BETWEEN_REPORTS = Duration.ofMillis(500);
    private static final Duration BETWEEN_SAVES = Duration.ofSeconds(5);

    private final Search search;
    private final Class<?> workerMain;
    private final Runner runner;
    private final KeptInputs kept;
    private final Set<Edge> edges = new HashSet<>();
    private final long started = System.nanoTime();
    private Stop nextReport = Stop.onRequest().orAfter(Duration.ZERO);
    private Stop nextSave = Stop.onRequest().orAfter(BETWEEN_SAVES);
    private ImmutableList<Failures.Failure> saved = Lists.immutable.empty();
    private int savedFindings;
    private long workerCases;
    private boolean opened;

    private Fuzzing(Search search, Class<?> workerMain) {
        this.search = search;
        this.workerMain = workerMain;
        runner = search.sampler().newRunner();
        kept = new KeptInputs(search);
    }

    /** {@code workerMain} is the main class of each child JVM, and must call {@link Worker#serve}. */
    public static Result run(Search search, Class<?> workerMain) {
        return new Fuzzing(search, workerMain).run();
    }

    private Result run() {
        search.untilStopped(this::fuzz);
        return Conclusion.of(
                search,
                new Standing(
                        Verdict.PASSED,
                        "`fuzz` only runs cases; try `z80check prove`",
                        Optional.empty(),
                        Lists.immutable.withAll(edges),
                        0));
    }

    private void fuzz() {
        long cases = search.settings().cases().orElse(Long.MAX_VALUE);
        Optional<String> trouble = guide(cases - openingCases());
        if (trouble.isPresent()) {
            open(() -> {});
            search.notes()
                    .add((workerCases == 0 ? "Jazzer cannot run here: " : "Jazzer stopped early: ") + trouble.get()
                            + ". Random cases, with no guidance, ran in its place.");
            unguided(cases - openingCases() - workerCases);
        } else if (workerCases == 0) {
            search.warnings().add("The run ended before Jazzer had started. Give it more --time.");
        }
    }

    private long openingCases() {
        return Math.min(
                search.settings().cases().orElse(Long.MAX_VALUE) / 2,
                Math.min(OPENING_CASES, search.pace().defaultCases()));
    }

    /** It runs once, while the workers' JVMs are starting. */
    private void open(Runnable scout) {
        if (!opened) {
            opened = true;
            search.untilStopped(() -> {
                search.stored().replay();
                scout.run();
                search.runBoundaryCases();
                search.runRandomCases(openingCases(), search.stop());
            });
        }
    }

    /** Gives the reason if every worker has failed. */
    private Optional<String> guide(long cases) {
        try (Campaign campaign = new Campaign()) {
            kept.resume(campaign.workspace());
            ImmutableList<byte[]> seeds = seeds();
            if (search.stop().isDue()) {
                open(() -> {});
                return Optional.empty();
            }
            for (byte[] seed : seeds) {
                campaign.workspace().addSeed(seed);
            }
            campaign.start(
                    workerMain,
                    search.job().words(),
                    search.sampler().anyCase(),
                    search.settings().seed(),
                    cases,
                    search.settings().threads());
            // Whether a worker sees these in time is chance, so a run of so many cases, which should repeat, keeps
            // none.
            Consumer<byte[]> keep =
                    search.settings().cases().isPresent() ? input -> {} : campaign.workspace()::addInput;
            open(() -> new Prober(search.sampler(), search.settings().seed(), search.tally(), keep)
                    .scout(seeds, search.pace(), openingCases(), search.stop()));
            campaign.follow(search.stop(), this::hear, () -> tick("fuzzing", () -> kept.save(campaign.workspace())));
            kept.save(campaign.workspace());
            search.notes().addAllIterable(kept.notes());
            // Ctrl-C reaches the workers too, which is no failure.
            ImmutableList<String> failures = campaign.failures();
            if (search.stop().isDue()
                    && failures.notEmpty()
                    && !search.settings().stop().isDue()) {
                search.notes()
                        .add(failures.size() + " of Jazzer's workers stopped early: " + failures.getFirst() + ".");
            }
            return search.stop().isDue() ? Optional.empty() : failures.getFirstOptional();
        } catch (IOException e) {
            return Optional.of("it needs a temporary folder and a second JVM (" + UserFiles.reason(e) + ")");
        }
    }

    private ImmutableList<byte[]> seeds() {
        MutableList<byte[]> seeds = Lists.mutable.empty();
        InputSpace space = search.sampler().space();
        InputCodec codec = new InputCodec(space);
        ImmutableList<long[]> points =
                new BoundaryEngine(search.sampler(), search.settings().seed()).points();
        runner.load(search.sampler().anyCase());
        seeds.add(codec.encode(space.save(runner.slots()), 1));
        for (int i = 0; i < points.size(); i += 1 + points.size() / MOST_SEEDS) {
            seeds.add(codec.encode(points.get(i), i));
        }
        return seeds.toImmutable();
    }

    private void unguided(long cases) {
        RandomEngine engine = new RandomEngine(
                search.sampler(), search.pace(), search.settings().seed() + 1, Math.max(0, cases));
        new Batches(
                        search.sampler()::newRunner,
                        search.settings().threads(),
                        search.stop(),
                        search.tally(),
                        () -> tick("random cases, since Jazzer cannot run", () -> {}))
                .run(engine.batches(), engine);
    }

    private void hear(WorkerReport report) {
        report.addTo(search.tally(), runner);
        edges.addAll(report.edges());
        workerCases += report.cases();
    }

    /** Findings are stored as they come, so a run that is killed loses none. */
    private void tick(String phase, Runnable alsoSave) {
        ImmutableList<Failures.Failure> failures = search.tally().failures().all();
        if (nextSave.isDue()) {
            if (!failures.equals(saved)) {
                savedFindings = search.findings().collect(search.stored()::save).size();
                saved = failures;
            }
            alsoSave.run();
            nextSave = Stop.onRequest().orAfter(BETWEEN_SAVES);
        }
        if (nextReport.isDue()) {
            search.settings()
                    .progress()
                    .accept(new Progress(
                            search.job().name(),
                            phase,
                            search.tally().cases(),
                            Duration.ofNanos(System.nanoTime() - started),
                            failures.equals(saved) ? savedFindings : failures.size(),
                            Optional.of(Reach.of(search.binding(), edges))));
            nextReport = Stop.onRequest().orAfter(BETWEEN_REPORTS);
        }
    }
}
