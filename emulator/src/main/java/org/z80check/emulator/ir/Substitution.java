package org.z80check.emulator.ir;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Rebuilds expressions with some nodes replaced. A constant is never replaced, and a replacement must take no value outside the range of what it replaces. */
public final class Substitution {
    private static final int DEEPEST_RECURSION = 64;

    private final Map<Expr, Expr> results = new HashMap<>();
    private final Function<Variable, Expr> variables;

    public Substitution(Function<Variable, Expr> variables) {
        this.variables = variables;
    }

    /** One that leaves any other variable as it is. */
    public Substitution(Map<Variable, Expr> values) {
        this(variable -> values.getOrDefault(variable, variable));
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
        if (root.depth() > DEEPEST_RECURSION) {
            Walk.postOrder(root, node -> node.isConstant() || results.containsKey(node), this::result);
        }
        return result(root);
    }

    private Expr rebuild(Expr node) {
        if (node instanceof Operation operation) {
            Expr first = result(operation.operand(0));
            Expr second = result(operation.operand(1));
            return operation.with(
                    first, second, operation.operator() == Operator.SELECT ? result(operation.operand(2)) : second);
        }
        return node instanceof Variable variable ? variables.apply(variable) : node;
    }

    private Expr result(Expr node) {
        if (node.isConstant()) {
            return node;
        }
        Expr known = results.get(node);
        if (known == null) {
            known = rebuild(node);
            results.put(node, known);
        }
        return known;
    }
}
