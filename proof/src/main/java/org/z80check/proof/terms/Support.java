package org.z80check.proof.terms;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.ObjectLongMaps;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableObjectLongMap;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Operator;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.lanes.Circuit;

/** The bits of each variable that some expressions can depend on. */
public final class Support {
    private static final long ALL = -1;
    private static final long MOST_COMBINATIONS = 1L << 36;

    /** In lanes, so many gates take as long for one combination as one operation does alone. */
    private static final long GATES_PER_OPERATION = 96;

    private final Map<Variable, Long> bits = new LinkedHashMap<>();
    private final int nodeCount;
    private boolean multiplies;
    private long gates = GATES_PER_OPERATION;

    public Support(List<Expr> roots) {
        MutableList<Expr> nodes = Lists.mutable.withAll(Walk.nodes(roots));
        nodeCount = nodes.count(Operation.class::isInstance) + 1;
        MutableObjectLongMap<Expr> demanded = ObjectLongMaps.mutable.empty();
        roots.forEach(root -> demanded.put(root, ALL));
        for (Expr node : nodes.asReversed()) {
            long wanted = demanded.get(node) & node.range().ones();
            if (wanted != 0 && node instanceof Operation operation) {
                multiplies |= isProduct(operation);
                gates += Circuit.gates(operation);
                for (int i = 0; i < operation.operands().size(); i++) {
                    Expr operand = operation.operand(i);
                    demanded.put(operand, demanded.get(operand) | demand(operation, i, wanted));
                }
            } else if (wanted != 0 && node instanceof Variable variable) {
                // Only where every pattern of its bits is a value can the other bits be left at 0.
                bits.put(variable, Circuit.isPlain(variable) ? wanted : ALL);
            }
        }
    }

    public Set<Variable> variables() {
        return bits.keySet();
    }

    /** Whether it multiplies or divides one unknown by another, which solvers are poor at. */
    public boolean multiplies() {
        return multiplies;
    }

    /** How many combinations of values there are, or {@link Long#MAX_VALUE}. */
    public long size() {
        long product = 1;
        for (Variable variable : bits.keySet()) {
            product = product > Long.MAX_VALUE / count(variable) ? Long.MAX_VALUE : product * count(variable);
        }
        return product;
    }

    public int nodeCount() {
        return nodeCount;
    }

    /** About the operations that enumerating takes. */
    public long work() {
        return size() > MOST_COMBINATIONS ? Long.MAX_VALUE : size() * gates / GATES_PER_OPERATION;
    }

    public long count(Variable variable) {
        long mask = mask(variable);
        return mask == ALL ? variable.range().size() : 1L << Long.bitCount(mask);
    }

    /** The bits that matter, or -1 for the whole range. */
    public long mask(Variable variable) {
        return bits.getOrDefault(variable, 0L);
    }

    /** Each operation of an expression that {@link #isProduct}, operands first. */
    public static List<Operation> products(Expr root) {
        return Lists.mutable
                .withAll(Walk.nodes(List.of(root)))
                .selectInstancesOf(Operation.class)
                .select(Support::isProduct);
    }

    public static boolean isProduct(Operation operation) {
        Operator operator = operation.operator();
        return (operator == Operator.MUL || operator == Operator.DIV || operator == Operator.REM)
                && !operation.operand(1).isConstant();
    }

    private static long demand(Operation operation, int index, long wanted) {
        Expr other = operation.operand(index == 0 ? 1 : 0);
        int count = (int) operation.operand(1).min();
        boolean byConstant = index == 0 && other.isConstant();
        return switch (operation.operator()) {
            case ADD, SUB, MUL -> ALL >>> Long.numberOfLeadingZeros(wanted);
            // Only a constant may hide bits: two variables could otherwise each excuse the other.
            case AND -> other.isConstant() ? wanted & other.min() : wanted;
            case OR, XOR -> wanted;
            case SHL -> byConstant ? wanted >>> count : ALL;
            case SHR -> byConstant && operation.operand(0).min() >= 0 ? wanted << count : ALL;
            case SELECT -> index == 0 ? ALL : wanted;
            case DIV, REM, EQ, LT -> ALL;
        };
    }
}
