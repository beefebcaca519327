package org.z80check.proof;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.map.primitive.ImmutableIntObjectMap;
import org.z80check.base.Stop;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.machine.Edge;
import org.z80check.kernel.problem.CaseFormula;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.problem.Problem;
import org.z80check.proof.decide.Budget;
import org.z80check.proof.decide.Decider;
import org.z80check.proof.symbolic.Exploration;
import org.z80check.proof.symbolic.Explorer;
import org.z80check.proof.symbolic.Unknowns;

/** Makes a routine's formula as the prover does, with a small budget of work. */
public record Formulas(Stop stop) implements CaseFormula.Maker {

    /** The only questions are whether loops go on. One that is hard belongs to a loop too long for lanes to pay. */
    private static final Budget BUDGET = new Budget(100_000, 100_000_000, 20_000);

    /** The explorer asks whether a loop is endless each time that its rounds have doubled, from 16. At 1,024 it is taken to be. */
    private static final int MOST_DOUBLINGS = 6;

    @Override
    public Optional<CaseFormula> of(Problem problem, Harness harness) {
        // The formula of a wait for the screen says only what may come of it.
        if (!Summary.canSee(problem) || harness.trial().wiring().phase().isPresent()) {
            return Optional.empty();
        }
        try (Decider decider = new Decider(BUDGET, 1, stop)) {
            Explorer explorer = new Explorer(new Unknowns(), decider, stop);
            Summary summary = Summary.of(problem, harness, explorer, BUDGET.steps());
            int[] doublings = {0};
            Exploration all = explorer.exploreEveryRound(
                    harness, summary.slots(), BUDGET.steps(), values -> ++doublings[0] > MOST_DOUBLINGS);
            if (summary.gap().or(all::gap).or(all::looseness).isPresent()) {
                return Optional.empty();
            }
            Map<Edge, Expr> edges = new LinkedHashMap<>();
            all.trail().edges().each(edge -> edges.put(edge, all.trail().takes(edge)));
            Set<Variable> mentioned = Walk.variables(Lists.mutable
                    .of(all.returns(), all.cycles(), all.stackDepth())
                    .withAll(all.violations().values())
                    .withAll(edges.values()));
            ImmutableIntObjectMap<Variable> garbage = explorer.unknowns().among(mentioned);
            garbage.forEachValue(mentioned::remove);
            problem.freeInputs(harness).each(field -> mentioned.remove(field.entry()));
            // Any other variable is one that no case gives, as where induction has skipped the rounds of a counterpart.
            return Optional.of(new CaseFormula(
                            all.violations(), all.returns(), all.cycles(), all.stackDepth(), edges, garbage))
                    .filter(unused -> mentioned.isEmpty());
        }
    }
}
