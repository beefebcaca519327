package org.z80check.fuzz.lanes;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.lanes.Lanes;
import org.z80check.fuzz.Batches;
import org.z80check.fuzz.Dice;
import org.z80check.fuzz.Domain;
import org.z80check.fuzz.InputSpace;
import org.z80check.fuzz.Pace;
import org.z80check.fuzz.Patience;
import org.z80check.fuzz.Sampler;
import org.z80check.kernel.problem.CaseFormula;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.run.Runner;
import org.z80check.kernel.run.Tally;

/** Random cases in lanes. A few in each batch favour edge values, and run on the machine. A long run goes on to the other layouts. */
public final class RandomLanes implements Batches.Work {

    private static final long GATES_PER_BATCH = 1L << 29;
    private static final long GATES_BY_DEFAULT = 1L << 36;
    private static final long MOST_BY_DEFAULT = 50_000_000;
    private static final int LARGEST_BATCH = 1 << 18;
    private static final int CASES_PER_POINTED = 2048;
    private static final int BATCHES_PER_POINTED_VISIT = 64;

    /** The last eighth of each lap is in another layout. */
    private static final int BATCHES_PER_LAP = 512;

    /** Keeps these dice apart from those of other batches. */
    private static final long STREAMS = 1L << 61;

    private final Sampler sampler;
    private final Pace pace;
    private final CaseFormula.Maker formulas;
    private final LanePlan usual;
    private final ImmutableList<Harness> harnesses;
    private final Map<Long, Optional<LanePlan>> visits = new ConcurrentHashMap<>();
    private final long seed;
    private final long cases;
    private final int size;

    private RandomLanes(Sampler sampler, Pace pace, CaseFormula.Maker formulas, LanePlan usual, long seed, long cases) {
        this.sampler = sampler;
        this.pace = pace;
        this.formulas = formulas;
        this.usual = usual;
        this.seed = seed;
        this.cases = cases;
        harnesses = sampler.problem().allHarnesses();
        size = (int) Math.max(usual.bestLaneCount(), Math.min(LARGEST_BATCH, GATES_PER_BATCH / usual.circuit.cost()));
    }

    /** It gives nothing unless the routine has a formula, and that is the quicker way. */
    public static Optional<RandomLanes> of(
            Sampler sampler, Pace pace, CaseFormula.Maker formulas, long seed, long cases) {
        return plan(sampler, pace, formulas, sampler.problem().usual())
                .map(usual -> new RandomLanes(sampler, pace, formulas, usual, seed, cases));
    }

    /** The same, with as many cases as take about a quarter of a second. */
    static Optional<RandomLanes> ofUsualSize(Sampler sampler, Pace pace, CaseFormula.Maker formulas, long seed) {
        // A share of them runs on the machine.
        long most = Math.min(MOST_BY_DEFAULT, CASES_PER_POINTED / 2 * pace.defaultCases());
        return plan(sampler, pace, formulas, sampler.problem().usual()).map(usual -> {
            long affordable = (long) (admittedShare(usual) * GATES_BY_DEFAULT / usual.circuit.cost());
            return new RandomLanes(sampler, pace, formulas, usual, seed, Math.min(most, affordable));
        });
    }

    public long batches() {
        return (cases - 1) / size + 1;
    }

    @Override
    public void run(long index, Runner runner, Tally tally) {
        long count = Math.min(size, cases - index * size);
        int pointed = (int) (count / CASES_PER_POINTED);
        Dice dice = new Dice(seed, STREAMS + index);
        LanePlan plan = index % BATCHES_PER_LAP < BATCHES_PER_LAP * 7 / 8 ? usual : visit(index / BATCHES_PER_LAP);
        Lanes lanes = plan.lanes(plan.bestLaneCount());
        LaneJudge judge = new LaneJudge(plan, lanes, runner, tally, dice);
        RandomBits bits = new RandomBits(dice, lanes);
        for (long left = count - pointed; left > 0; left -= judge.count(left)) {
            lanes.run(bits);
        }
        tally.markFair();
        if ((index + 1) % BATCHES_PER_POINTED_VISIT == 0) {
            runner.use(harnesses.get((int) ((index + 1) / BATCHES_PER_POINTED_VISIT % harnesses.size())));
        }
        Patience patience = new Patience();
        for (int i = 0; i < pointed; i++) {
            if (sampler.draw(runner, dice, false)
                    && !tally.run(runner, dice.garbageSeed())
                    && !patience.survives(runner)) {
                break;
            }
        }
    }

    private LanePlan visit(long lap) {
        visits.remove(lap - 2);
        Harness harness = harnesses.get((int) ((lap + 1) % harnesses.size()));
        return harness.equals(usual.harness)
                ? usual
                : visits.computeIfAbsent(lap, unused -> plan(sampler, pace, formulas, harness))
                        .orElse(usual);
    }

    private static Optional<LanePlan> plan(Sampler sampler, Pace pace, CaseFormula.Maker formulas, Harness harness) {
        return formulas.of(sampler.problem(), harness)
                .flatMap(formula -> LanePlan.of(sampler.rig(), harness, formula, drawn(sampler.space()), Expr.ONE))
                .filter(plan -> plan.pays(pace, admittedShare(plan)));
    }

    private static Map<Variable, Expr> drawn(InputSpace space) {
        Map<Variable, Expr> drawn = new LinkedHashMap<>();
        for (Domain domain : space.domains()) {
            Variable input = domain.field().entry();
            Expr value = domain.candidate(LanePlan.anyBelow(domain.candidates(), input));
            drawn.put(
                    input,
                    domain.isWideBool()
                            ? Variable.free("true " + input.slot(), 0, 1).select(value, Expr.ZERO)
                            : value);
        }
        return drawn;
    }

    private static double admittedShare(LanePlan plan) {
        Lanes lanes = new Lanes(plan.circuit, Lanes.countFor(Integer.MAX_VALUE));
        lanes.run(new RandomBits(new Dice(0, STREAMS), lanes));
        return (double) lanes.where(plan.counts).count() / lanes.count();
    }
}
