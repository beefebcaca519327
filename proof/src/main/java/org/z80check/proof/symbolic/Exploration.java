package org.z80check.proof.symbolic;

import java.util.Map;
import java.util.Optional;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.kernel.problem.RuleId;

/**
 * Every run of a routine in one layout, as expressions over its free inputs and garbage. Where there is a {@code gap},
 * some runs were not followed exactly, and it says why.
 *
 * @param violations for each rule that can be broken at all, when it is
 * @param looseness why it may have runs that no case takes, beside all that some case does
 * @param returns when the routine returns
 * @param exits what the exit variables of outputs, and any others that the model mentions, then hold
 */
public record Exploration(
        Map<RuleId, Expr> violations,
        Expr returns,
        Map<Variable, Expr> exits,
        Expr cycles,
        Expr stackDepth,
        Trail trail,
        Optional<String> gap,
        Optional<String> looseness,
        long steps) {
    Exploration withSteps(long all) {
        return new Exploration(violations, returns, exits, cycles, stackDepth, trail, gap, looseness, all);
    }
}
