package org.z80check.workflow.steps;

import java.time.Duration;
import java.util.function.Predicate;
import org.eclipse.collections.api.list.ImmutableList;
import org.jspecify.annotations.Nullable;
import org.z80check.base.Stop;
import org.z80check.fuzz.Batches;
import org.z80check.fuzz.BoundaryEngine;
import org.z80check.fuzz.Pace;
import org.z80check.fuzz.Sampler;
import org.z80check.fuzz.jqwik.JqwikEngine;
import org.z80check.fuzz.lanes.QuickestWay;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.problem.Problem;
import org.z80check.kernel.run.Rig;
import org.z80check.kernel.run.Tally;
import org.z80check.proof.Formulas;
import org.z80check.proof.Prover;
import org.z80check.spec.result.Remarks;
import org.z80check.workflow.job.Settings;

/** The engines that choose one problem's cases, until {@code stop} is due. */
public final class Engines {
    private static final Duration LONGEST_RANDOM = Duration.ofSeconds(8);
    private static final int FEWER_BEFORE_A_PROOF = 64;
    private static final int FEWEST_FIRST = 64;
    private static final int GLANCE_ROUND = 3;
    private static final long INSTRUCTIONS_AT_A_GLANCE = 40_000;

    private final Sampler sampler;
    private final Settings settings;
    private final Stop stop;
    private final Ticker ticker;
    private @Nullable Pace pace;

    public Engines(Problem problem, Settings settings, Stop stop, Ticker ticker) {
        sampler = sampler(problem, stop);
        this.settings = settings;
        this.stop = stop;
        this.ticker = ticker;
    }

    /** It refuses a problem that admits no input. */
    public static Sampler sampler(Problem problem, Stop stop) {
        return new Sampler(new Rig(problem), () -> Prover.admittedCase(problem, stop), stop::isDue);
    }

    public Sampler sampler() {
        return sampler;
    }

    Settings settings() {
        return settings;
    }

    Stop stop() {
        return stop;
    }

    Ticker ticker() {
        return ticker;
    }

    Pace pace() {
        pace = pace == null ? Pace.of(sampler) : pace;
        return pace;
    }

    /** Enough cases to show a common fault sooner than the prover would, and to check what it says. */
    public Course glance(Tally tally) {
        return Course.START
                .then(() -> boundaryCases(tally, BoundaryEngine.Thoroughness.GLANCE))
                .then(() -> usualRandomCases(
                        tally, GLANCE_ROUND, Math.max(FEWEST_FIRST, INSTRUCTIONS_AT_A_GLANCE / pace().cost())));
    }

    public Course boundaryCases(Tally tally) {
        return boundaryCases(tally, BoundaryEngine.Thoroughness.FULL);
    }

    private Course boundaryCases(Tally tally, BoundaryEngine.Thoroughness thoroughness) {
        boolean whole = new BoundaryEngine(sampler, settings.seed(), thoroughness)
                .run(batches("boundary cases", tally, stop), pace());
        return new Course(true, !whole, Remarks.NONE);
    }

    /** As many as the user has asked for, or else enough to find most kinds of a common fault. */
    public Course firstRandomCases(Tally tally) {
        return usualRandomCases(
                tally,
                0,
                settings.cases()
                        .orElse(Math.max(
                                FEWEST_FIRST,
                                Math.min(pace().share(1), pace().defaultCases() / FEWER_BEFORE_A_PROOF))));
    }

    public Course moreRandomCases(Tally tally) {
        return whileThereIsTime(
                tally,
                batches -> random(seed(1), pace().defaultCases(), batches)
                        && (!tally.failures().isEmpty() || quickest().randomInLanes(~seed(1), batches)));
    }

    private Course usualRandomCases(Tally tally, int round, long cases) {
        return whileThereIsTime(tally, batches -> random(seed(round), cases, batches));
    }

    private Course whileThereIsTime(Tally tally, Predicate<Batches> cases) {
        Stop until = settings.isOpen() ? stop.orAfter(LONGEST_RANDOM) : stop;
        boolean whole = cases.test(batches("random cases", tally, until));
        return !whole && settings.isOpen() && until.isDue()
                ? Course.RAN.noting(
                        "The cases are so slow that the clock ended them. --time or --cases gives them longer.")
                : Course.RAN;
    }

    /** Each {@code round} has cases of its own. */
    public Course randomCases(Tally tally, int round, long cases) {
        random(seed(round), cases, batches("random cases", tally, stop));
        return Course.RAN;
    }

    public Course jqwikCases(Tally tally, long cases) {
        JqwikEngine jqwik = new JqwikEngine(sampler, pace(), settings.seed(), cases);
        batches("jqwik's cases", tally, stop).run(jqwik.batches(), jqwik);
        return Course.RAN;
    }

    /** For an engine that runs alone. With a time and no count, the time alone ends the run. */
    public long casesAlone() {
        return settings.cases().orElseGet(() -> settings.time().isPresent() ? Long.MAX_VALUE : pace().defaultCases());
    }

    /** Says whether all of them ran. */
    boolean everyInput(Tally tally, ImmutableList<Harness> harnesses) {
        Batches batches = batches("every input", tally, stop);
        return harnesses.allSatisfy(
                harness -> !stop.isDue() && quickest().everyInput(harness, settings.seed(), batches));
    }

    boolean random(long seed, long cases, Batches batches) {
        return quickest().random(seed, cases, batches);
    }

    private QuickestWay quickest() {
        return new QuickestWay(sampler, pace(), new Formulas(stop));
    }

    private long seed(int round) {
        return settings.seed() + ((long) round << 48);
    }

    private Batches batches(String phase, Tally tally, Stop until) {
        return new Batches(sampler::newRunner, settings.threads(), until, tally, () -> ticker.tick(phase, tally));
    }
}
