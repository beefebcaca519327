package org.z80check.proof.arithmetic;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.primitive.MutableLongList;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Operator;

/** A sum as multiples of its terms, by the size of the multiple. */
final class Weights {
    private static final int FEWEST_COLUMNS = 2;
    private static final int MOST_TERMS = 300;

    private final NavigableMap<Long, Expr> columns = new TreeMap<>(Map.of(1L, Expr.ZERO));
    private final long modulus;
    private int terms;

    private Weights(long modulus) {
        this.modulus = modulus;
    }

    /** A ladder for the sum modulo a number, if its multiples are those of digits. */
    static Optional<Ladder> ladder(Expr sum, long modulus, Supplier<String> names) {
        Weights weights = new Weights(modulus);
        weights.add(sum, 1);
        MutableLongList all =
                LongLists.mutable.withAll(weights.columns.keySet()).with(modulus);
        boolean digits = all.size() > FEWEST_COLUMNS
                && IntStream.range(1, all.size()).allMatch(i -> all.get(i) % all.get(i - 1) == 0);
        return digits
                ? Optional.of(Ladder.columns(List.copyOf(weights.columns.values()), all, names))
                : Optional.empty();
    }

    private void add(Expr node, long factor) {
        if (node instanceof Operation operation && isLinear(operation) && terms++ < MOST_TERMS) {
            Expr other = operation.operand(1);
            if (operation.operator() == Operator.MUL) {
                add(operation.operand(0), Math.multiplyExact(factor, other.min()));
            } else {
                add(operation.operand(0), factor);
                add(other, operation.operator() == Operator.ADD ? factor : -factor);
            }
        } else if (node.isConstant()) {
            columns.merge(1L, Expr.of(Math.floorMod(Math.multiplyExact(factor, node.min()), modulus)), Expr::add);
        } else if (factor % modulus != 0) {
            columns.merge(Math.abs(factor), factor < 0 ? Expr.ZERO.sub(node) : node, Expr::add);
        }
    }

    private static boolean isLinear(Operation operation) {
        return operation.operator() == Operator.ADD
                || operation.operator() == Operator.SUB
                || (operation.operator() == Operator.MUL && operation.operand(1).isConstant());
    }
}
