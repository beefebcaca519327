package org.z80check.proof.cases;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.proof.terms.Combinations;
import org.z80check.proof.terms.FewInputs;
import org.z80check.proof.terms.Judge;
import org.z80check.proof.terms.Sheet;

/** Decides small conditions once for all that differ only in their variables, as those on the elements of an array do. */
final class Lookalikes {
    static final int MOST_NODES = 2_000;
    private static final int MOST_LISTED = 4_096;
    private static final int NODE_COST = 300;

    private final Judge judge;
    private final Map<Expr, Boolean> impossible = new HashMap<>();

    Lookalikes(Judge judge) {
        this.judge = judge;
    }

    /** The same expressions, with variables that are named by the order in which they are met. */
    static List<Expr> anonymous(List<Expr> roots) {
        Substitution renamed = new Substitution();
        int count = 0;
        for (Variable variable : Walk.variables(roots)) {
            renamed.replace(variable, Variable.free("shape " + count++, variable.min(), variable.max()));
        }
        return roots.stream().map(renamed::apply).toList();
    }

    boolean isImpossible(Expr condition) {
        if (condition.isConstant()) {
            return condition.is(0);
        }
        int nodes = condition.depth() > MOST_NODES
                ? condition.depth()
                : Walk.nodes(List.of(condition)).size();
        return judge.spend((long) NODE_COST * nodes)
                && nodes <= MOST_NODES
                && impossible.computeIfAbsent(anonymous(List.of(condition)).get(0), this::decide);
    }

    private boolean decide(Expr shape) {
        List<Variable> variables = List.copyOf(Walk.variables(List.of(shape)));
        if (FewInputs.combinations(variables) > MOST_LISTED) {
            return judge.excludes(shape);
        }
        Sheet columns = Combinations.of(variables).columns();
        boolean never = columns.where(shape).isEmpty();
        return judge.spend(columns.takeWork()) && never;
    }
}
