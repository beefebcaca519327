package org.z80check.emulator.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Rebuilds expressions with some nodes replaced. A replacement must stay within the range of what it replaces. */
public final class Substitution {
    private final Map<Expr, Expr> results = new HashMap<>();
    private final Function<Variable, Expr> variables;

    public Substitution(Function<Variable, Expr> variables) {
        this.variables = variables;
    }

    /** One that changes only what {@link #replace} names. */
    public Substitution() {
        this(variable -> variable);
    }

    public Substitution replace(Expr node, Expr replacement) {
        results.put(node, replacement);
        return this;
    }

    public Expr apply(Expr root) {
        Walk.postOrder(root, results::containsKey, node -> results.put(node, rebuild(node)));
        return result(root);
    }

    private Expr rebuild(Expr node) {
        if (node instanceof Operation operation) {
            List<Expr> operands = new ArrayList<>(3);
            for (Expr operand : operation.operands()) {
                operands.add(result(operand));
            }
            return operands.equals(operation.operands()) ? node : operation.with(operands);
        }
        return node instanceof Variable variable ? variables.apply(variable) : node;
    }

    private Expr result(Expr node) {
        return Objects.requireNonNull(results.get(node));
    }
}
