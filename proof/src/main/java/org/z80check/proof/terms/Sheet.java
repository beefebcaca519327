package org.z80check.proof.terms;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.eclipse.collections.api.bag.MutableBag;
import org.eclipse.collections.api.factory.Bags;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Operator;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;

/** Works out expressions for many rows of values at once. It keeps the latest columns, so a chain that grows costs only its new nodes. */
public final class Sheet {
    private static final int MOST_VALUES_KEPT = 3_000_000;

    private final int rows;
    private final Function<Variable, long[]> variables;
    private final Map<Expr, long[]> given;
    private final Map<Expr, long[]> kept = new LinkedHashMap<>(64, 0.75f, true);
    private long work;

    public Sheet(int rows, Function<Variable, long[]> variables) {
        this(rows, variables, Map.of());
    }

    /** It must be asked only for what the {@code given} nodes decide. */
    Sheet(int rows, Map<Expr, long[]> given) {
        this(
                rows,
                variable -> {
                    throw new IllegalArgumentException(variable + " is not given");
                },
                given);
    }

    private Sheet(int rows, Function<Variable, long[]> variables, Map<Expr, long[]> given) {
        this.given = given;
        this.rows = rows;
        this.variables = variables;
    }

    public int rows() {
        return rows;
    }

    /** The operations done since it was last asked. */
    public long takeWork() {
        long done = work;
        work = 0;
        return done;
    }

    /** The rows in which a value is not 0. */
    public BitSet where(Expr condition) {
        long[] values = of(condition);
        long[] words = new long[(rows + Long.SIZE - 1) / Long.SIZE];
        for (int i = 0; i < rows; i++) {
            words[i >> 6] |= (values[i] == 0 ? 0L : 1L) << i;
        }
        return BitSet.valueOf(words);
    }

    /** The caller must not change it. */
    public long[] of(Expr root) {
        if (root.isConstant()) {
            long[] same = new long[rows];
            Arrays.fill(same, root.min());
            return same;
        }
        Set<Expr> order = new LinkedHashSet<>();
        Walk.postOrder(
                root,
                node -> node.isConstant() || given.containsKey(node) || kept.containsKey(node) || order.contains(node),
                order::add);
        MutableBag<Expr> uses = Bags.mutable.empty();
        if ((long) order.size() * rows > MOST_VALUES_KEPT) {
            order.forEach(node -> uses.addAll(node.operands()));
        }
        for (Expr node : order) {
            kept.put(node, node instanceof Operation operation ? compute(operation) : variables.apply((Variable) node));
            for (Expr operand : node.operands()) {
                if (uses.remove(operand) && !uses.contains(operand)) {
                    kept.remove(operand);
                }
            }
        }
        work += (long) order.size() * rows;
        long[] result = operand(root);
        for (Iterator<Expr> eldest = kept.keySet().iterator();
                (long) kept.size() * rows > MOST_VALUES_KEPT;
                eldest.remove()) {
            eldest.next();
        }
        return result;
    }

    /** A constant has a column of one row, and a mask of 0 for its index. */
    private long[] compute(Operation operation) {
        long[] a = operand(operation.operand(0));
        long[] b = operand(operation.operand(1));
        long[] c = operand(operation.operand(2));
        int inA = a.length == 1 ? 0 : -1;
        int inB = b.length == 1 ? 0 : -1;
        int inC = c.length == 1 ? 0 : -1;
        Operator operator = operation.operator();
        long[] values = new long[rows];
        for (int i = 0; i < values.length; i++) {
            values[i] = operator.apply(a[i & inA], b[i & inB], c[i & inC]);
        }
        return values;
    }

    private long[] operand(Expr node) {
        return node.isConstant() ? new long[] {node.min()} : requireNonNull(given.getOrDefault(node, kept.get(node)));
    }
}
