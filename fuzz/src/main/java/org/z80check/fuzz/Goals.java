package org.z80check.fuzz;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Operator;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.problem.InputField;
import org.z80check.kernel.problem.Problem;

/** The conditions that boundary cases aim at, derived from the problem alone. */
public final class Goals {
    private static final int MOST_COMPARISONS = 32;
    private static final int MOST_PAIRS = 28;

    /** If {@code ideal} is out of reach, {@code fallback} will do. */
    public record Goal(Expr ideal, Expr fallback, boolean isBoundary) {}

    /** A node, and what must hold for it to decide the expression that it is in. */
    private record Context(Expr node, Expr deciding) {}

    private Goals() {}

    public static ImmutableList<Goal> of(Problem problem) {
        Harness usual = problem.usual();

        ImmutableList<Expr> boundaries = problem.boundaries()
                .collect(each -> usual.knowns().specialise(each.holds()).isTrue());
        MutableList<Goal> goals = Lists.mutable.of(new Goal(only(boundaries, -1, -1), Expr.ONE, true));
        boundaries.forEachWithIndex((boundary, i) -> goals.add(new Goal(only(boundaries, i, i), boundary, true)));
        int pairs = 0;
        for (int i = 0; i < boundaries.size(); i++) {
            for (int j = 0; j < i && pairs++ < MOST_PAIRS; j++) {
                goals.add(new Goal(only(boundaries, i, j), Expr.ZERO, false));
            }
        }
        ImmutableList<Expr> roots = problem.aims().decisions().newWith(problem.admits());
        addComparisons(
                roots.collect(new Substitution(usual.knowns()::value)::apply),
                problem.freeInputs(usual).collect(InputField::entry).toSet(),
                goals);
        return goals.reject(goal -> goal.ideal().is(0) && goal.fallback().is(0))
                .distinct()
                .toImmutable();
    }

    private static Expr only(ImmutableList<Expr> boundaries, int first, int second) {
        return Expr.all(boundaries
                .collectWithIndex((boundary, i) -> i == first || i == second ? boundary : boundary.not())
                .castToList());
    }

    /** Puts each comparison at its turning point and on either side, where it decides the result. */
    private static void addComparisons(ImmutableList<Expr> roots, Set<Variable> inputs, MutableList<Goal> goals) {
        Set<Expr> overInputs = new HashSet<>();
        for (Expr node : Walk.nodes(roots)) {
            if (node instanceof Variable variable
                    ? inputs.contains(variable)
                    : overInputs.containsAll(node.operands())) {
                overInputs.add(node);
            }
        }
        Deque<Context> pending = new ArrayDeque<>(
                roots.collect(root -> new Context(root, Expr.ONE)).castToList());
        Set<Expr> seen = new HashSet<>();
        int comparisons = 0;
        while (!pending.isEmpty() && comparisons < MOST_COMPARISONS) {
            Context context = pending.remove();
            if (!(context.node() instanceof Operation operation) || !seen.add(operation)) {
                continue;
            }
            boolean compares = operation.operator() == Operator.LT || operation.operator() == Operator.EQ;
            if (compares
                    && overInputs.contains(operation)
                    && operation.operands().stream()
                            .allMatch(each -> each.range().signedBits() < 60)) {
                comparisons++;
                for (int offset = -1; offset <= 1; offset++) {
                    Expr there = operation.operand(0).eq(operation.operand(1).add(offset));
                    goals.add(new Goal(there.and(context.deciding()), there, false));
                }
            }
            for (int i = 0; i < operation.operands().size(); i++) {
                Expr needed = lets(operation, i, overInputs);
                pending.add(new Context(operation.operand(i), context.deciding().and(needed)));
            }
        }
    }

    /** What lets one operand decide an operation. */
    private static Expr lets(Operation operation, int index, Set<Expr> overInputs) {
        Expr other = operation.operand(index == 0 ? 1 : 0);
        if (!other.isCondition() || !overInputs.contains(other)) {
            return Expr.ONE;
        }
        return switch (operation.operator()) {
            case AND -> other;
            case OR -> other.not();
            case SELECT -> index == 0 ? Expr.ONE : index == 1 ? other : other.not();
            default -> Expr.ONE;
        };
    }
}
