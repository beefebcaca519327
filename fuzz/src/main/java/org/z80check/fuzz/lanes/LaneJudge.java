package org.z80check.fuzz.lanes;

import java.util.List;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.lanes.LaneSet;
import org.z80check.emulator.lanes.Lanes;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Garbage;
import org.z80check.fuzz.Dice;
import org.z80check.kernel.problem.Boundaries;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.CaseFormula;
import org.z80check.kernel.problem.RuleId;
import org.z80check.kernel.result.Costs;
import org.z80check.kernel.run.Failures;
import org.z80check.kernel.run.Outcome;
import org.z80check.kernel.run.Runner;
import org.z80check.kernel.run.Tally;

/**
 * Counts the cases of one batch that lanes have judged. The formula comes from the prover's executor, whose faults would hide from proof
 * and fuzzing alike. So the machine runs some cases of each round too, and every one that is reported.
 */
final class LaneJudge {

    private static final int CROSS_CHECKS_PER_ROUND = 4;
    private static final int MOST_FAILURES_PER_RULE = 32;

    private final LanePlan plan;
    private final CaseFormula formula;
    private final Lanes lanes;
    private final Runner runner;
    private final Tally tally;
    private final Dice dice;
    private long seed;

    LaneJudge(LanePlan plan, Lanes lanes, Runner runner, Tally tally, Dice dice) {
        this.plan = plan;
        this.lanes = lanes;
        this.runner = runner;
        this.tally = tally;
        this.dice = dice;
        formula = plan.formula;
        runner.use(plan.harness);
    }

    /** Counts at most so many cases of the round that the lanes have just run, and says how many. */
    int count(long most) {
        LaneSet cases = lanes.where(plan.counts).copy();
        int count = (int) Math.min(most, cases.count());
        if (count == most) {
            cases.keepFirst(most);
        }
        LaneSet returned = cases.copy().keep(lanes.where(plan.returns), true);
        tally.addJudged(count, returned.count(), lanes.sum(formula.cycles(), returned));
        if (returned.next(0) >= 0) {
            noteCost(lanes.extreme(formula.cycles(), returned, false));
            noteCost(lanes.extreme(formula.cycles(), returned, true));
            tally.markStack(
                    (int) lanes.value(formula.stackDepth(), lanes.extreme(formula.stackDepth(), returned, true)));
        }
        plan.boundaries.forEachWithIndex(
                (each, i) -> tally.markReached(cases.meets(lanes.where(each)) ? Boundaries.declared(i) : 0));
        if (cases.meets(lanes.where(plan.fails))) {
            formula.violations()
                    .forEach((rule, when) -> noteFailures(rule, cases.copy().keep(lanes.where(when), true)));
        }
        for (int i = 0; i < CROSS_CHECKS_PER_ROUND; i++) {
            int lane = cases.next(dice.below(lanes.count()));
            if (lane >= 0) {
                confirm(lane, dice.garbageSeed());
            }
        }
        // Coverage is what the machine has run. Which thread gets here first must not change the dice.
        for (Expr when : List.copyOf(plan.newEdges)) {
            if (cases.meets(lanes.where(when))) {
                confirm(cases.copy().keep(lanes.where(when), true).next(0), 1);
                plan.newEdges.remove(when);
            }
        }
        return count;
    }

    private void noteCost(int lane) {
        long cycles = lanes.value(formula.cycles(), lane);
        if (tally.isExtreme(cycles)) {
            confirm(lane, dice.garbageSeed());
            tally.extend(new Costs.Extreme(cycles, capture(lane)));
        }
    }

    /** A case is new unless it lies on all the boundaries of one that is known. */
    private void noteFailures(RuleId rule, LaneSet failing) {
        for (int i = 0; i < MOST_FAILURES_PER_RULE; i++) {
            tally.failures().of(rule).each(known -> failing.keep(lyingOn(known.boundaries(), failing), false));
            int lane = failing.next(0);
            if (lane < 0) {
                return;
            }
            failing.remove(lane);
            confirm(lane, dice.garbageSeed());
            Outcome outcome = runner.outcome();
            outcome.broken()
                    .each(broken ->
                            tally.failures().add(new Failures.Failure(broken, outcome.boundaries(), capture(lane))));
        }
    }

    private LaneSet lyingOn(long boundaries, LaneSet among) {
        LaneSet some = among.copy();
        plan.boundaries.forEachWithIndex((each, i) -> {
            if ((boundaries & Boundaries.declared(i)) != 0) {
                some.keep(lanes.where(each), true);
            }
        });
        return some;
    }

    /** Runs a lane's case on the machine. Garbage that the formula does not mention comes from the seed. */
    private void confirm(int lane, long garbageSeed) {
        seed = garbageSeed;
        plan.inputs.each(input -> runner.slots()[input.slot()] = lanes.value(input, lane));
        runner.machine().borrowGarbage(key -> {
            Variable drawn = formula.garbage().get(key);
            return drawn == null ? Garbage.value(seed, key) : (int) lanes.value(drawn, lane);
        });
        boolean agrees;
        try {
            agrees = runner.admits()
                    && runner.run(seed) != lanes.where(plan.fails).has(lane)
                    && (runner.ending() == Ending.RETURNED)
                            == lanes.where(plan.returns).has(lane);
        } finally {
            runner.machine().borrowGarbage(null);
        }
        if (!agrees
                || (runner.ending() == Ending.RETURNED
                        && (runner.machine().cycles() != lanes.value(formula.cycles(), lane)
                                || runner.slots()[Register.STACK_DEPTH.slot()]
                                        != lanes.value(formula.stackDepth(), lane)))) {
            throw new IllegalStateException("the machine and the formula disagree on " + capture(lane));
        }
    }

    /** The case that has just been confirmed. */
    private Case capture(int lane) {
        MutableIntIntMap pins = IntIntMaps.mutable.empty();
        formula.garbage().forEachKeyValue((key, variable) -> pins.put(key, (int) lanes.value(variable, lane)));
        return runner.capture(seed).withGarbage(seed, pins.toImmutable());
    }
}
