package org.z80check.emulator.ir;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Visits each node of shared expressions once, operands first. Unrolled loops nest too deep for recursion. */
public final class Walk {
    private Walk() {}

    /** Calls {@code visit} on nodes that are not {@code done}. It must make each of them done. */
    public static void postOrder(Expr root, Predicate<Expr> done, Consumer<Expr> visit) {
        if (done.test(root)) {
            return;
        }
        Expr[] path = new Expr[8];
        byte[] next = new byte[path.length];
        path[0] = root;
        for (int top = 0; top >= 0; ) {
            if (path[top] instanceof Operation operation
                    && next[top] < (operation.operator() == Operator.SELECT ? 3 : 2)) {
                Expr operand = operation.operand(next[top]++);
                if (!done.test(operand)) {
                    if (++top == path.length) {
                        path = Arrays.copyOf(path, 2 * top);
                        next = Arrays.copyOf(next, 2 * top);
                    }
                    path[top] = operand;
                    next[top] = 0;
                }
            } else {
                visit.accept(path[top--]);
            }
        }
    }

    /** Every node under the roots, operands first. */
    public static Set<Expr> nodes(Iterable<? extends Expr> roots) {
        Set<Expr> seen = new LinkedHashSet<>();
        for (Expr root : roots) {
            postOrder(root, seen::contains, seen::add);
        }
        return seen;
    }

    public static Set<Variable> variables(Iterable<? extends Expr> roots) {
        Set<Variable> variables = new LinkedHashSet<>();
        for (Expr node : nodes(roots)) {
            if (node instanceof Variable variable) {
                variables.add(variable);
            }
        }
        return variables;
    }

    /** The conditions that a condition is the conjunction of. */
    public static Set<Expr> conjuncts(Expr condition) {
        Set<Expr> seen = new HashSet<>();
        Set<Expr> parts = new LinkedHashSet<>();
        for (Deque<Expr> pending = new ArrayDeque<>(List.of(condition)); !pending.isEmpty(); ) {
            Expr node = pending.remove();
            boolean both = node instanceof Operation operation
                    && operation.operator() == Operator.AND
                    && node.operands().stream().allMatch(Expr::isCondition);
            if (!both) {
                parts.add(node);
            } else if (seen.add(node)) {
                pending.addAll(node.operands());
            }
        }
        return parts;
    }
}
