package org.z80check.fuzz.lanes;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.lanes.Lanes;
import org.z80check.emulator.lanes.Odometer;
import org.z80check.fuzz.Batches;
import org.z80check.fuzz.Dice;
import org.z80check.fuzz.Domain;
import org.z80check.fuzz.Pace;
import org.z80check.fuzz.Sampler;
import org.z80check.kernel.problem.CaseFormula;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.run.Runner;
import org.z80check.kernel.run.Tally;

/** Every combination of the free inputs in one layout, in lanes. Garbage is random. */
final class ExhaustiveLanes implements Batches.Work {

    private static final int ROUNDS_PER_BATCH = 32;

    private final Odometer odometer;
    private final LanePlan plan;
    private final long seed;

    private ExhaustiveLanes(Odometer odometer, LanePlan plan, long seed) {
        this.odometer = odometer;
        this.plan = plan;
        this.seed = seed;
    }

    /** It gives nothing unless the routine has a formula, and that is the quicker way. */
    static Optional<ExhaustiveLanes> of(
            Sampler sampler, Pace pace, CaseFormula.Maker formulas, Harness harness, long seed) {

        ImmutableList<Domain> domains = sampler.space().domains();
        Odometer odometer = new Odometer(domains.collectLong(Domain::candidates), Lanes.countFor(1));
        Map<Variable, Expr> drawn = new LinkedHashMap<>();
        domains.forEachWithIndex((domain, i) -> drawn.put(domain.field().entry(), domain.candidate(odometer.digit(i))));
        return formulas.of(sampler.problem(), harness)
                .flatMap(formula -> LanePlan.of(sampler.rig(), harness, formula, drawn, odometer.isNew()))
                .filter(plan -> plan.pays(pace, (double) sampler.space().size() / odometer.rounds() / odometer.lanes()))
                .map(plan -> new ExhaustiveLanes(odometer, plan, seed));
    }

    long batches() {
        return (odometer.rounds() - 1) / ROUNDS_PER_BATCH + 1;
    }

    @Override
    public void run(long index, Runner runner, Tally tally) {
        Dice dice = new Dice(seed, index);
        long first = index * ROUNDS_PER_BATCH;
        Lanes lanes = plan.lanes(odometer.lanes());
        LaneJudge judge = new LaneJudge(plan, lanes, runner, tally, dice);
        RandomBits garbage = new RandomBits(dice, lanes);
        for (long round = first; round < Math.min(first + ROUNDS_PER_BATCH, odometer.rounds()); round++) {
            lanes.run(odometer.filler(round, round == first, garbage));
            judge.count(Long.MAX_VALUE);
        }
        tally.markFair();
    }
}
