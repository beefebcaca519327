package org.z80check.fuzz.lanes;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.ImmutableSet;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Range;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.lanes.Circuit;
import org.z80check.emulator.lanes.Lanes;
import org.z80check.emulator.machine.Edge;
import org.z80check.fuzz.Pace;
import org.z80check.kernel.problem.CaseFormula;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.problem.InputField;
import org.z80check.kernel.run.Rig;

/** A routine's formula in one layout as a circuit, with the outputs that judge a case. Threads share one. */
final class LanePlan {

    /** Scaled down from so many more bits, no value is likelier than another by over a part in 64. */
    private static final int SPARE_BITS = 6;

    /** In lanes, so many gates take half as long for a case as the machine does for an instruction. */
    private static final long GATES_PER_INSTRUCTION = 150;

    private static final long INSTRUCTIONS_PER_CASE = 30;

    /** A larger circuit takes seconds and hundreds of megabytes to make. */
    private static final long MOST_GATES = 1_000_000;

    final Harness harness;
    final CaseFormula formula;
    final ImmutableList<Variable> inputs;

    /** Whether a lane is a case. */
    final Expr counts;

    final Expr returns;
    final Expr fails;
    final ImmutableList<Expr> boundaries;
    final Circuit circuit;

    /** When a case takes each edge that none has been seen to. */
    final Set<Expr> newEdges = ConcurrentHashMap.newKeySet();

    @SuppressWarnings("ThreadLocalUsage") // They are too large to make for each batch.
    private final ThreadLocal<Lanes> lanes = new ThreadLocal<>();

    private LanePlan(Rig rig, Harness harness, CaseFormula formula, Map<Variable, Expr> drawn, Expr distinct) {
        this.harness = harness;
        this.formula = formula;
        inputs = rig.problem().freeInputs(harness).collect(InputField::entry);
        counts = harness.knowns().admits().isTrue().and(distinct);
        returns = formula.returns().isTrue();
        fails = Expr.any(List.copyOf(formula.violations().values()));
        boundaries = rig.problem()
                .boundaries()
                .collect(each -> harness.knowns().specialise(each.holds()).isTrue());
        ImmutableSet<Edge> seen = rig.edges().toImmutableSet();
        formula.edges().forEach((edge, when) -> {
            if (harness.equals(rig.problem().usual()) && !seen.contains(edge)) {
                newEdges.add(when);
            }
        });
        MutableList<Expr> outputs = Lists.mutable
                .of(counts, returns, fails, formula.cycles(), formula.stackDepth())
                .withAll(formula.violations().values())
                .withAll(boundaries)
                .withAll(inputs)
                .withAll(formula.garbage().values())
                .withAll(newEdges);
        Map<Variable, Expr> definitions = new LinkedHashMap<>(drawn);
        inputs.newWithAll(formula.garbage().values())
                .reject(Circuit::isPlain)
                .each(each -> definitions.computeIfAbsent(
                        each, unused -> anyBelow(each.range().size(), each).add(each.min())));
        circuit = new Circuit(outputs, definitions);
    }

    /**
     * {@code drawn} has a value for each of the usual layout's free inputs, and a lane counts only where they are {@code distinct} from an
     * earlier one's. It gives nothing if the circuit would be too large, or if there would be nothing to draw.
     */
    static Optional<LanePlan> of(
            Rig rig, Harness harness, CaseFormula formula, Map<Variable, Expr> drawn, Expr distinct) {
        MutableList<Expr> roots = Lists.mutable
                .of(harness.knowns().admits(), formula.returns(), formula.cycles(), formula.stackDepth())
                .withAll(formula.violations().values())
                .withAll(drawn.values());
        boolean isWorthwhile = (!drawn.isEmpty() || formula.garbage().notEmpty())
                && Lists.mutable
                                .withAll(Walk.nodes(roots))
                                .selectInstancesOf(Operation.class)
                                .sumOfLong(Circuit::gates)
                        <= MOST_GATES;
        return isWorthwhile ? Optional.of(new LanePlan(rig, harness, formula, drawn, distinct)) : Optional.empty();
    }

    /** Whether they are at least twice as quick as the machine, where only a share of the lanes are cases. */
    boolean pays(Pace pace, double share) {
        return circuit.cost() <= share * GATES_PER_INSTRUCTION * (pace.cost() + INSTRUCTIONS_PER_CASE);
    }

    /** This thread's. The count is the same each time. */
    Lanes lanes(int count) {
        if (lanes.get() == null) {
            lanes.set(new Lanes(circuit, count));
        }
        return lanes.get();
    }

    int bestLaneCount() {
        return Lanes.countFor(circuit.columns());
    }

    /** A number from 0 for a variable, from random bits of its own. Each is about as likely. */
    static Expr anyBelow(long count, Variable variable) {
        int bits = Range.bitsFor(count);
        int more = Long.bitCount(count) == 1 ? 0 : Math.min(SPARE_BITS, Math.max(0, 61 - 2 * bits));
        Variable random = Variable.free("random " + variable.slot() + " " + variable, 0, (1L << (bits + more)) - 1);
        return (Long.bitCount(count) == 1
                ? random
                : more == 0
                        ? random.rem(Expr.of(count))
                        : random.mul(Expr.of(count)).shr(bits + more));
    }
}
