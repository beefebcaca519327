package org.z80check.proof.terms;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;

/** Tells which variables a node depends on, if they are few. */
public final class FewInputs {
    private static final Comparator<Variable> ORDER =
            Comparator.comparing(Variable::name).thenComparingInt(Variable::slot);

    private final int most;
    private final Map<Expr, Optional<List<Variable>>> known = new HashMap<>();

    public FewInputs(int most) {
        this.most = most;
    }

    /** How many combinations of values some variables have. */
    public static double combinations(List<Variable> variables) {
        return variables.stream()
                .mapToDouble(each -> (double) each.range().size())
                .reduce(1, (a, b) -> a * b);
    }

    /** The same variables always come in the same order. */
    public Optional<List<Variable>> of(Expr root) {
        Walk.postOrder(
                root,
                known::containsKey,
                node -> known.put(
                        node, node instanceof Variable variable ? Optional.of(List.of(variable)) : union(node)));
        return requireNonNull(known.get(root));
    }

    private Optional<List<Variable>> union(Expr node) {
        Optional<List<Variable>> all = Optional.of(List.of());
        for (Expr operand : node.operands()) {
            Optional<List<Variable>> own = requireNonNull(known.get(operand));
            if (own.isEmpty() || own.get().containsAll(all.orElseThrow())) {
                all = own;
            } else if (!all.orElseThrow().containsAll(own.get())) {
                all = Optional.of(Stream.concat(all.orElseThrow().stream(), own.get().stream())
                                .distinct()
                                .sorted(ORDER)
                                .toList())
                        .filter(both -> both.size() <= most);
            }
            if (all.isEmpty()) {
                break;
            }
        }
        return all;
    }
}
