package org.z80check.proof;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Variable;
import org.z80check.proof.decide.Budget;
import org.z80check.proof.decide.Decider;
import org.z80check.proof.symbolic.Exploration;
import org.z80check.proof.symbolic.Explorer;
import org.z80check.proof.symbolic.Unknowns;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.run.Stop;

/**
 * What a routine computes in its usual layout with zeros for garbage, as expressions over its free inputs.
 *
 * @param exits the value of each output's exit variable, and of any other that the model mentions
 */
public record Summary(Expr returns, Map<Variable, Expr> exits) {
    /** It gives nothing if some run is too long or too wild to follow. */
    public static Optional<Summary> of(Binding binding, int threads, Stop stop) {
        Unknowns unknowns = new Unknowns();
        try (Decider decider = new Decider(Budget.SHORT, threads, stop)) {
            Exploration all = new Explorer(binding, unknowns, decider, stop)
                    .explore(binding.usual(), Budget.SHORT.steps(), values -> false);
            Substitution zeros = new Substitution(variable -> unknowns.isGarbage(variable) ? Expr.ZERO : variable);
            Map<Variable, Expr> exits = new HashMap<>(all.exits());
            exits.replaceAll((exit, value) -> zeros.apply(value));
            return all.gap().isPresent()
                    ? Optional.empty()
                    : Optional.of(new Summary(zeros.apply(all.returns()), exits));
        }
    }
}
