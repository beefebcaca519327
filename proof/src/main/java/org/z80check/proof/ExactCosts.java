package org.z80check.proof;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.BiFunction;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.emulator.ir.Expr;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.result.Costs;
import org.z80check.kernel.run.Runner;
import org.z80check.proof.decide.Decider;
import org.z80check.proof.symbolic.Exploration;
import org.z80check.proof.terms.Answer;
import org.z80check.proof.terms.Valuation;

/** Finds the best and worst cycles and the deepest stack of a routine that is proved to return. */
final class ExactCosts {
    private final Decider decider;
    private final BiFunction<Harness, Valuation, Case> replay;
    private final Runner runner;
    private final Set<List<Expr>> measured = new HashSet<>();
    private final MutableList<Costs.Extreme> extremes = Lists.mutable.empty();
    private long deepest;

    /** {@code replay} runs a case on {@code runner}. */
    ExactCosts(Decider decider, BiFunction<Harness, Valuation, Case> replay, Runner runner) {
        this.decider = decider;
        this.replay = replay;
        this.runner = runner;
    }

    /** It gives nothing if the budget does not reach. */
    Optional<Costs> of(Map<Harness, Exploration> explored) {
        for (Map.Entry<Harness, Exploration> entry : explored.entrySet()) {
            Harness harness = entry.getKey();
            // Overlapping records can leave a layout with no case at all.
            if (!(decider.solve(harness.knowns().admits()) instanceof Answer.Never)
                    && !(cycles(harness, entry.getValue().cycles())
                            && stack(harness, entry.getValue().stackDepth()))) {
                return Optional.empty();
            }
        }
        return Optional.of(new Costs(
                extremes.minBy(Costs.Extreme::cycles),
                extremes.maxBy(Costs.Extreme::cycles),
                OptionalDouble.empty(),
                (int) deepest,
                true));
    }

    private boolean cycles(Harness harness, Expr cycles) {
        if (!measured.add(List.of(harness.knowns().admits(), cycles))) {
            return true;
        }
        Optional<Decider.Extremes> found = decider.extremes(harness.knowns().admits(), cycles);
        for (Valuation values :
                found.map(both -> List.of(both.least(), both.greatest())).orElse(List.of())) {
            Case witness = replay.apply(harness, values);
            if (runner.machine().cycles() != values.of(cycles)) {
                throw new IllegalStateException("the interpreter does not confirm the cycles of " + witness);
            }
            extremes.add(new Costs.Extreme(values.of(cycles), witness));
        }
        return found.isPresent();
    }

    private boolean stack(Harness harness, Expr depth) {
        if (depth.max() <= deepest) {
            return true;
        }
        Optional<Decider.Extremes> found = decider.extremes(harness.knowns().admits(), depth);
        found.ifPresent(both -> deepest = Math.max(deepest, both.greatest().of(depth)));
        return found.isPresent();
    }
}
