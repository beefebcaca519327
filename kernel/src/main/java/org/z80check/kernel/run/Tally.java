package org.z80check.kernel.run;

import java.util.Optional;
import java.util.OptionalDouble;
import org.eclipse.collections.api.map.primitive.ImmutableIntIntMap;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Ending;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.RuleId;
import org.z80check.kernel.result.Costs;

/** What some cases have shown. One thread fills it; tallies are then merged in a fixed order. */
public final class Tally {
    private final Failures failures = new Failures();
    private long cases;
    private long wildWork;
    private long reached;
    private Costs.@Nullable Extreme best;
    private Costs.@Nullable Extreme worst;
    private long fewestCycles = Long.MAX_VALUE;
    private long mostCycles = -1;
    private long deepest;
    private long returned;
    private long totalCycles;
    private long fairCases;
    private long fairCycles;

    /** Runs the admitted inputs that are in the runner's slots, and says whether the routine kept every rule. */
    public boolean run(Runner runner, long seed) {
        boolean kept = runner.run(seed);
        count(runner, kept, seed, null);
        return kept;
    }

    /** Runs a whole case. It gives nothing if the problem does not admit it. */
    public Optional<Outcome> run(Runner runner, Case given) {
        Optional<Outcome> outcome = runner.run(given);
        outcome.ifPresent(known -> {
            count(runner, known.broken().isEmpty(), given.seed(), given.pins());
            reached |= known.boundaries();
        });
        return outcome;
    }

    /** Says that the cases so far were drawn evenly, so that their mean cost is a fair one. */
    public void markFair() {
        fairCases = returned;
        fairCycles = totalCycles;
    }

    /** Takes the mean cost from an earlier run. */
    public void markMean(double cycles) {
        fairCases = 1 << 20;
        fairCycles = Math.round(cycles * fairCases);
    }

    /** Takes note of the stack that another process has seen a case use. */
    public void markStack(int bytes) {
        deepest = Math.max(deepest, bytes);
    }

    public void markReached(long boundaries) {
        reached |= boundaries;
    }

    public void absorb(Tally later) {
        later.failures.all().each(failures::add);
        cases += later.cases;
        wildWork += later.wildWork;
        reached |= later.reached;
        if (later.fewestCycles < fewestCycles) {
            fewestCycles = later.fewestCycles;
            best = later.best;
        }
        if (later.mostCycles > mostCycles) {
            mostCycles = later.mostCycles;
            worst = later.worst;
        }
        deepest = Math.max(deepest, later.deepest);
        returned += later.returned;
        totalCycles += later.totalCycles;
        fairCases += later.fairCases;
        fairCycles += later.fairCycles;
    }

    /** Counts cases that were judged in lanes: so many in all, and so many that returned, with their total T-states. */
    public void addJudged(long judged, long ofThoseReturned, long cycles) {
        cases += judged;
        returned += ofThoseReturned;
        totalCycles += cycles;
    }

    /** Whether no case so far has been as quick, or else none as slow. */
    public boolean isExtreme(long cycles) {
        return cycles < fewestCycles || cycles > mostCycles;
    }

    /** Counts cases that another process ran. */
    public void addCases(long more) {
        cases += more;
    }

    public Failures failures() {
        return failures;
    }

    public long cases() {
        return cases;
    }

    /** The {@link Runner#work} of the cases that ran wild. */
    public long wildWork() {
        return wildWork;
    }

    /** The boundaries that some case is known to lie on. */
    public long reached() {
        return reached;
    }

    public Optional<Costs> costs() {
        OptionalDouble mean =
                fairCases == 0 ? OptionalDouble.empty() : OptionalDouble.of((double) fairCycles / fairCases);
        return best == null || worst == null
                ? Optional.empty()
                : Optional.of(new Costs(best, worst, mean, (int) deepest, false));
    }

    private void count(Runner runner, boolean kept, long seed, @Nullable ImmutableIntIntMap pins) {
        cases++;
        if (runner.ending() == Ending.RETURNED) {
            long cycles = runner.machine().cycles();
            returned++;
            totalCycles += cycles;
            deepest = Math.max(deepest, runner.slots()[Register.STACK_DEPTH.slot()]);
            if (isExtreme(cycles)) {
                extend(new Costs.Extreme(cycles, capture(runner, seed, pins)));
            }
        }
        if (!kept) {
            fail(runner, seed, pins);
        }
    }

    /** Takes note of what a case has cost. */
    public void extend(Costs.Extreme extreme) {
        if (extreme.cycles() < fewestCycles) {
            fewestCycles = extreme.cycles();
            best = extreme;
        }
        if (extreme.cycles() > mostCycles) {
            mostCycles = extreme.cycles();
            worst = extreme;
        }
    }

    private void fail(Runner runner, long seed, @Nullable ImmutableIntIntMap pins) {
        wildWork += runner.ranWild() ? runner.work() : 0;
        Outcome outcome = runner.outcome();
        reached |= outcome.boundaries();
        for (RuleId rule : outcome.broken()) {
            if (failures.isNew(rule, outcome.boundaries())) {
                failures.add(new Failures.Failure(rule, outcome.boundaries(), capture(runner, seed, pins)));
            }
        }
    }

    private static Case capture(Runner runner, long seed, @Nullable ImmutableIntIntMap pins) {
        return pins == null ? runner.capture(seed) : runner.capture(seed).withGarbage(seed, pins);
    }
}
