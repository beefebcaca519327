package org.z80check.proof.decide;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Range;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.machine.Garbage;
import org.z80check.proof.terms.Answer;
import org.z80check.proof.terms.Generalisation;
import org.z80check.proof.terms.Support;
import org.z80check.proof.terms.Valuation;

/**
 * Finds parts of a condition that are always equal, and makes them one. A routine and its model mostly work out the same
 * things on the way, such as one record's overlap or one square. Each such pair is a small proof, and what is left after
 * them is small too.
 */
final class Sweep {
    private static final int PATTERNS = 256;
    private static final int MOST_NODES = 40_000;
    /** A solver sees through anything shallower at once. */
    private static final int LEAST_DEPTH = 7;

    private static final int MOST_TRIES_PER_NODE = 2;

    /** Each pair is walked whole, which in a long loop would add up to the square of its length. */
    private static final int MOST_VISITS = 400_000;

    private final Function<Expr, Answer> judge;
    private final BooleanSupplier hasBudget;
    private long visits;
    private final Map<Expr, long[]> traces = new HashMap<>();
    private final Map<Long, MutableList<Expr>> byTrace = new HashMap<>();
    private final Map<Expr, Expr> merged = new HashMap<>();
    private final MutableList<Valuation> counterexamples = Lists.mutable.empty();

    /** {@code judge} has a brief try at whether a condition can hold. */
    Sweep(Function<Expr, Answer> judge, BooleanSupplier hasBudget) {
        this.hasBudget = hasBudget;
        this.judge = judge;
    }

    boolean hasStarted() {
        return !merged.isEmpty();
    }

    /** An expression with the same value for all values of its variables. */
    Expr reduce(Expr root) {
        Set<Expr> nodes = Walk.nodes(List.of(root));
        if (!mayGoOn() || merged.size() + nodes.size() > MOST_NODES) {
            return root;
        }
        try {
            // The shallower of two equals stays, which for a product is the model's and not the routine's loop.
            Lists.mutable
                    .withAll(nodes)
                    .sortThisByInt(Expr::depth)
                    .reject(merged::containsKey)
                    .each(node -> merged.put(node, merge(rebuilt(node))));
            return requireNonNull(merged.get(root));
        } catch (Range.Overflow e) {
            return root;
        }
    }

    private boolean mayGoOn() {
        return visits < MOST_VISITS && hasBudget.getAsBoolean();
    }

    private Expr rebuilt(Expr node) {
        return node instanceof Operation operation
                ? operation.with(operation.operands().stream()
                        .map(operand -> requireNonNull(merged.get(operand)))
                        .toList())
                : node;
    }

    private Expr merge(Expr node) {
        long[] trace = trace(node);
        if (Arrays.stream(trace).allMatch(value -> value == trace[0])) {
            return node;
        }
        MutableList<Expr> alike = alike(node);
        int tries = 0;
        for (Expr other : alike.contains(node) || node.depth() < LEAST_DEPTH ? List.<Expr>of() : alike) {
            if (mayGoOn()
                    && counterexamples.allSatisfy(values -> values.of(node) == values.of(other))
                    && tries++ < MOST_TRIES_PER_NODE
                    && areEqual(node, other)) {
                // Masking changes no value here, and keeps a condition or a shift count known to be one.
                return node.min() >= 0 ? other.and(node.range().ones()) : other;
            }
        }
        offer(node);
        if (node.isCondition()) {
            offer(node.not());
        } else if (node instanceof Operation operation && Support.isProduct(operation)) {
            // A routine holds a product in bytes or words, and often works on its magnitude.
            for (Expr whole : node.min() < 0 ? List.of(node, node.abs()) : List.of(node)) {
                Stream.of(
                                whole,
                                whole.and(0xFFFF),
                                whole.and(0xFF),
                                whole.shr(8).and(0xFF),
                                whole.shr(16).and(0xFF),
                                whole.shr(24).and(0xFF))
                        .forEach(this::offer);
            }
        }
        return node;
    }

    private void offer(Expr node) {
        MutableList<Expr> alike = alike(node);
        if (!alike.contains(node)) {
            alike.add(node);
        }
    }

    private MutableList<Expr> alike(Expr node) {
        return byTrace.computeIfAbsent(
                Arrays.stream(trace(node)).reduce(0, (hash, value) -> Garbage.mix(hash + value + 1)),
                unused -> Lists.mutable.empty());
    }

    private boolean areEqual(Expr one, Expr other) {
        Expr differ = one.ne(other);
        Set<Expr> shared = Walk.nodes(List.of(one));
        Set<Expr> others = Walk.nodes(List.of(other));
        visits += shared.size() + others.size();
        shared.retainAll(others);
        Expr local = Generalisation.of(differ, shared::contains);
        if (!local.sameAs(differ)
                && new Support(List.of(local)).size() < new Support(List.of(differ)).size()
                && judge.apply(local) instanceof Answer.Never) {
            return true;
        }
        Answer answer = judge.apply(differ);
        if (answer instanceof Answer.Example example) {
            counterexamples.add(example.values());
        }
        return answer instanceof Answer.Never;
    }

    private long[] trace(Expr root) {
        Walk.postOrder(root, traces::containsKey, node -> {
            long[] values = new long[PATTERNS];
            if (node instanceof Operation operation) {
                long[][] operands =
                        operation.operands().stream().map(traces::get).toArray(long[][]::new);
                long[] last = operands[operands.length - 1];
                Arrays.setAll(values, i -> operation.operator().apply(operands[0][i], operands[1][i], last[i]));
            } else {
                Arrays.setAll(values, i -> node instanceof Variable variable ? pattern(variable, i) : node.min());
            }
            traces.put(node, values);
        });
        return requireNonNull(traces.get(root));
    }

    /** Half of the patterns keep values close together or near their ends, where comparisons turn. */
    private static long pattern(Variable variable, int index) {
        long random = Garbage.mix((long) index << 32 ^ variable.name().hashCode()) >>> 1;
        long offset =
                switch (index % 8) {
                    case 0 -> random % 3;
                    case 1 -> random % 16;
                    case 2 -> random % 5 - 2;
                    case 3 -> (Garbage.mix(index) >>> 2) + random % 8;
                    default -> random;
                };
        return variable.min() + Math.floorMod(offset, variable.range().size());
    }
}
