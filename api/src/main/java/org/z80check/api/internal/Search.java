package org.z80check.api.internal;

import java.time.Duration;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;
import org.z80check.base.Stop;
import org.z80check.emulator.machine.AbandonedCaseException;
import org.z80check.fuzz.Batches;
import org.z80check.fuzz.BoundaryEngine;
import org.z80check.fuzz.Pace;
import org.z80check.fuzz.RandomEngine;
import org.z80check.fuzz.Sampler;
import org.z80check.fuzz.shrink.Shrinker;
import org.z80check.proof.Prover;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.result.Finding;
import org.z80check.spec.result.Progress;
import org.z80check.spec.run.Tally;

/** One routine's search for faults. Engines add to its tally in turn. */
public final class Search {
    private static final long NANOS_BETWEEN_REPORTS = 250_000_000;

    private static final Duration GRACE = Duration.ofMillis(400);
    private static final Duration LONGEST_SHRINKING = Duration.ofSeconds(6);
    private static final long FEWEST_CASES = 1_000;
    private static final String OUT_OF_TIME =
            "Time ran out while the findings were being shrunk, so some may not be the smallest, and some stray accesses may not be listed.";

    private final Job job;
    private final Binding binding;
    private final Settings settings;

    private final Sampler sampler;
    private final Shrinker shrinker;
    private final Tally tally = new Tally();
    private final StoredCases stored = new StoredCases(this);
    private final MutableList<String> notes = Lists.mutable.empty();
    private final MutableList<String> warnings = Lists.mutable.empty();
    private final long started = System.nanoTime();
    private volatile Stop stop;
    private long reported = started;
    private @Nullable Pace pace;
    private long randomRuns;
    private boolean ranEngine;
    private boolean cutShort;

    public Search(Job job, Binding binding, Settings settings) {
        this.job = job;
        this.binding = binding;
        this.settings = settings;
        stop = settings.time().map(settings.stop()::orAfter).orElse(settings.stop());
        sampler = new Sampler(binding, () -> Prover.admittedCase(binding, stop), () -> stop.isDue());
        shrinker = new Shrinker(binding, sampler.space());
    }

    /** Refuses a contract that admits no input. */
    public static void requireSomeCase(Binding binding, Stop stop) {
        if (!binding.usual().admitsAll()) {
            new Sampler(binding, () -> Prover.admittedCase(binding, stop)).anyCase();
        }
    }

    public Job job() {
        return job;
    }

    public Binding binding() {
        return binding;
    }

    public Settings settings() {
        return settings;
    }

    /** Due on Ctrl-C, or when this routine's time is up. */
    public Stop stop() {
        return stop;
    }

    /** Ends the search after this much longer, if nothing ends it sooner. */
    void limitTo(Duration time) {
        stop = stop.orAfter(time);
    }

    /** What is known need not wait for the end, when there is only a moment left for it. */
    void explainWhileThereIsTime() {
        shrinker.findings(tally.failures(), stop.withGrace(GRACE));
    }

    /** Shrinks and explains the failures so far. It takes only a moment once the search's time is up. */
    ImmutableList<Finding> findings() {
        Stop until = settings.time().isPresent()
                ? stop.withGrace(GRACE)
                : settings.stop().withGrace(GRACE).orAfter(LONGEST_SHRINKING);
        ImmutableList<Finding> findings = shrinker.findings(tally.failures(), until);
        if (findings.notEmpty() && until.isDue() && !notes.contains(OUT_OF_TIME)) {
            notes.add(OUT_OF_TIME);
        }
        return findings;
    }

    /** Whether it was stopped after so few cases that they are no pass. */
    boolean barelyStarted() {
        return (cutShort || (ranEngine && stop.isDue()))
                && tally.cases() < Math.min(FEWEST_CASES, settings.cases().orElse(FEWEST_CASES));
    }

    /** Whether it was stopped before the stored and boundary cases had run, in every layout. */
    boolean wasCutShort() {
        return cutShort;
    }

    /** Runs some engines, and leaves them if the time ends during a very long case. */
    void untilStopped(Runnable engines) {
        try {
            engines.run();
        } catch (AbandonedCaseException e) {
            cutShort = true;
        }
    }

    public Sampler sampler() {
        return sampler;
    }

    public Shrinker shrinker() {
        return shrinker;
    }

    public Tally tally() {
        return tally;
    }

    public StoredCases stored() {
        return stored;
    }

    /** Whole sentences for the report. */
    public MutableList<String> notes() {
        return notes;
    }

    public MutableList<String> warnings() {
        return warnings;
    }

    public Pace pace() {
        if (pace == null) {
            pace = Pace.of(sampler);
        }
        return pace;
    }

    public void runBoundaryCases() {
        cutShort |= !new BoundaryEngine(sampler, settings.seed()).run(batches("boundary cases", stop), pace());
    }

    /** Says whether all of them ran. */
    public boolean runRandomCases(long cases, Stop until) {
        if (cutShort) {
            return false;
        }
        long seed = settings.seed() + (randomRuns++ << 48);
        RandomEngine engine = new RandomEngine(sampler, pace(), seed, cases);
        return batches("random cases", until).run(engine.batches(), engine);
    }

    /** Without an engine, only the solver's few cases have run, and they say nothing of coverage. */
    public boolean ranEngine() {
        return ranEngine;
    }

    public Batches batches(String phase, Stop until) {
        ranEngine = true;
        return new Batches(sampler::newRunner, settings.threads(), until, tally, () -> report(phase));
    }

    /** Tells the user how far it has got, unless it has only just done so. */
    public void report(String phase) {
        long now = System.nanoTime();
        if (now - reported > NANOS_BETWEEN_REPORTS) {
            reported = now;
            settings.progress()
                    .accept(new Progress(
                            job.name(),
                            phase,
                            tally.cases(),
                            Duration.ofNanos(now - started),
                            tally.failures().all().size(),
                            Optional.empty()));
        }
    }
}
