package org.z80check.fuzz.jazzer;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.emulator.machine.Edge;
import org.z80check.emulator.machine.Ending;
import org.z80check.fuzz.Dice;
import org.z80check.fuzz.InputSpace;
import org.z80check.fuzz.Pace;
import org.z80check.fuzz.RandomEngine;
import org.z80check.fuzz.Sampler;
import org.z80check.fuzz.lanes.RandomLanes;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.CaseFormula;
import org.z80check.kernel.problem.Problem;
import org.z80check.kernel.result.Costs;
import org.z80check.kernel.run.Failures;
import org.z80check.kernel.run.Rig;
import org.z80check.kernel.run.Runner;
import org.z80check.kernel.run.Tally;

/**
 * A worker's cases. Jazzer's own are interpreted, for their feedback. Between them come bursts of compiled cases,
 * which are many times quicker: some near Jazzer's latest, and some at random in every layout, on the machine and in lanes.
 */
final class Stint {
    private static final long NANOS_BETWEEN_REPORTS = 250_000_000;

    /** This gives the bursts about a quarter of the time. It is a count, so that a seed repeats. */
    private static final int BURST_CASES_PER_GUIDED = 24;

    /** Lanes would use up a smaller quota before Jazzer had got anywhere. */
    private static final long LEAST_QUOTA_FOR_LANES = 1L << 32;

    /** By then the common edges have been taken, and the lanes need not watch for them. */
    private static final int BURSTS_BEFORE_LANES = 16;

    private final Supplier<Optional<RandomLanes>> laneMaker;
    private Optional<RandomLanes> lanes = Optional.empty();
    private final Sampler sampler;
    private final Prober prober;
    private final Feedback feedback;
    private final RandomEngine random;
    private final Runner randomRunner;
    private final Dice dice;
    private final int burstSize;
    private final long quota;
    private final Consumer<WorkerReport> parent;
    private final Tally tally = new Tally();
    private final Set<Edge> sentEdges = new HashSet<>();

    private Set<Case> sentWitnesses = Set.of();
    private long sentCases;
    private long sentAt = System.nanoTime();
    private long credit;
    private long bursts;

    /** {@code keep} passes an input to Jazzer that it did not make itself. */
    Stint(
            Problem problem,
            CaseFormula.Maker formulas,
            Orders orders,
            Feedback feedback,
            Consumer<byte[]> keep,
            Consumer<WorkerReport> parent) {
        this.feedback = feedback;

        this.parent = parent;
        sampler = new Sampler(new Rig(problem), () -> Optional.of(orders.admitted()), () -> false);
        prober = new Prober(sampler, orders.seed(), tally, keep);
        Pace pace = Pace.of(sampler);
        random = new RandomEngine(sampler, pace, orders.seed(), Long.MAX_VALUE);
        laneMaker = () -> RandomLanes.of(sampler, pace, formulas, orders.seed(), Long.MAX_VALUE);
        randomRunner = sampler.newRunner();
        dice = new Dice(orders.seed(), -1);

        burstSize = pace.batchSize();
        quota = orders.cases();
    }

    int inputLength() {
        return new InputCodec(sampler.space()).length();
    }

    /** Says whether there is more to do. */
    boolean run(byte[] input) {
        Case given = prober.run(input, feedback);
        if (tally.cases() < quota) {
            prober.guess();
        }
        credit += BURST_CASES_PER_GUIDED;
        if (credit >= burstSize && quota - tally.cases() >= burstSize) {
            long before = tally.cases();
            if (bursts++ % 2 == 0) {
                Tally batch = new Tally();
                random.run(bursts / 2, randomRunner, batch);
                tally.absorb(batch);
            } else {
                wander(prober.runner(given), given);
            }
            // A burst that ended early met cases that never return, which cost as much as a whole one.
            credit -= Math.max(burstSize / 2, tally.cases() - before);
            runLanes();
        }
        if (System.nanoTime() - sentAt > NANOS_BETWEEN_REPORTS) {
            report();
        }
        return tally.cases() < quota;
    }

    void report() {
        MutableList<Case> witnesses = tally.failures().all().toList().collect(Failures.Failure::witness);
        tally.costs()
                .ifPresent(costs ->
                        witnesses.with(costs.best().witness()).add(costs.worst().witness()));
        parent.accept(new WorkerReport(
                tally.cases() - sentCases,
                tally.reached(),
                tally.costs().map(Costs::stack).orElse(0),
                witnesses.reject(sentWitnesses::contains),
                sampler.rig().edges().stream().filter(sentEdges::add).toList(),
                null));
        sentWitnesses = witnesses.toSet();
        sentCases = tally.cases();
        sentAt = System.nanoTime();
    }

    private void runLanes() {
        if (quota - tally.cases() >= LEAST_QUOTA_FOR_LANES) {
            lanes = bursts == BURSTS_BEFORE_LANES ? laneMaker.get() : lanes;
            Tally batch = new Tally();
            lanes.ifPresent(each -> each.run(bursts, randomRunner, batch));
            tally.absorb(batch);
        }
    }

    private void wander(Runner runner, Case from) {
        InputSpace space = sampler.space();
        runner.load(from);
        long[] start = space.save(runner.slots());
        for (int i = 0; i < burstSize / 2 && runner.ending() == Ending.RETURNED; i++) {
            if (i % 4 == 0) {
                space.restore(start, runner.slots());
            }
            space.mutate(runner.slots(), dice);
            if (runner.admits()) {
                tally.run(runner, dice.garbageSeed());
            }
        }
    }
}
