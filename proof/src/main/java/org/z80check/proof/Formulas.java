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

    private static final Budget BUDGET = Budget.AFTER_A_FAILURE;

    @Override
    public Optional<CaseFormula> of(Problem problem, Harness harness) {
        // The formula of a wait for the screen says only what may come of it.
        if (!Summary.canSee(problem) || harness.trial().wiring().phase().isPresent()) {
            return Optional.empty();
        }
        try (Decider decider = new Decider(BUDGET, 1, stop)) {
            Explorer explorer = new Explorer(new Unknowns(), decider, stop);
            Summary summary = Summary.of(problem, harness, explorer, BUDGET.steps());
            Exploration all = explorer.explore(harness, summary.slots(), BUDGET.steps(), values -> false);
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
            // Any other variable is one that no case gives, as is the number of rounds that induction has skipped.
            return Optional.of(new CaseFormula(
                            all.violations(), all.returns(), all.cycles(), all.stackDepth(), edges, garbage))
                    .filter(unused -> mentioned.isEmpty());
        }
    }
}
