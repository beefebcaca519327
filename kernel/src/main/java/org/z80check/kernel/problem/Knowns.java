package org.z80check.kernel.problem;

import java.util.Map;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Variable;

/**
 * What one layout knows of the inputs. The maps are never changed.
 *
 * @param fixed constants that the program or the layout gives
 * @param derived inputs that lie in another's memory, in terms of the free ones
 * @param settled inputs that the set-up routine decides, in terms of what it leaves in the slots
 * @param admits whether the free inputs make a case
 */
public record Knowns(Map<Variable, Expr> fixed, Map<Variable, Expr> derived, Map<Variable, Expr> settled, Expr admits) {
    /** The same, for inputs that must also meet a condition. */
    public Knowns requiring(Expr condition) {
        return new Knowns(fixed, derived, settled, specialise(condition).and(admits));
    }

    /** An expression in terms of the free inputs alone. */
    public Expr specialise(Expr expr) {
        return new Substitution(this::value).apply(expr);
    }

    public Expr value(Variable variable) {
        return derived.getOrDefault(variable, fixed.getOrDefault(variable, variable));
    }

    /** Whether any values of the free inputs make a case as they stand. */
    public boolean admitsAll() {
        return admits.is(1) && derived.isEmpty();
    }
}
