package org.z80check.proof.symbolic;

import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Operator;
import org.z80check.emulator.ir.Walk;

/**
 * Works out conditions for every phase of the screen at once, whatever time the present wait began at. Each pass of a
 * loop adds a few nodes to the last one's, so this is far cheaper than a question to the decider about the whole path.
 */
final class PhaseTables {
    private static final int MOST_KEPT = 400;
    private static final int DEEPEST_TEST = 16;

    private enum Meaning {
        VALUE,
        /** A time, of which only the remainder of the period is right. */
        TIME,
        /** A condition, which is 1 wherever the node may hold. */
        BOUND
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Table(int[] values, Meaning meaning) {}

    /** All are in terms of one time, whose remainder is the index. */
    private final Map<Expr, Table> tables = new LinkedHashMap<>(2 * MOST_KEPT, 0.75f, true);

    private final Set<Expr> opaque = new HashSet<>();
    private final Map<Expr, Integer> counts;
    private final int period;
    private long computed;

    /** Layouts share their {@code counts}. */
    PhaseTables(int period, Map<Expr, Integer> counts) {
        this.period = period;
        this.counts = counts;
    }

    /** The number of nodes that it has worked out. */
    long computed() {
        return computed;
    }

    /** In how many phases a condition may hold. With none, it never does. */
    int count(Expr condition) {
        return condition.is(0)
                ? 0
                : counts.computeIfAbsent(condition, unused -> {
                    condition.operands().stream().skip(1).forEach(last -> reopen(last, DEEPEST_TEST));
                    Walk.postOrder(
                            condition,
                            node -> node.isConstant() || tables.containsKey(node) || opaque.contains(node),
                            node -> compute(node).ifPresentOrElse(table -> keep(node, table), () -> opaque.add(node)));
                    Table table = tables.get(condition);
                    return table == null || table.meaning == Meaning.TIME
                            ? period
                            : (int) Arrays.stream(table.values)
                                    .filter(value -> value != 0)
                                    .count();
                });
    }

    /** Paths that an interrupt has met at different moments make the same tests, long after their tables have gone. */
    private void reopen(Expr node, int depth) {
        if (depth > 0 && opaque.remove(node) && !isPhase(node)) {
            node.operands().forEach(operand -> reopen(operand, depth - 1));
        }
    }

    private boolean isPhase(Expr node) {
        return node instanceof Operation operation
                && operation.operator() == Operator.REM
                && operation.operand(1).is(period)
                && operation.operand(0).min() >= 0;
    }

    private void keep(Expr node, Table table) {
        tables.put(node, table);
        if (tables.size() > MOST_KEPT) {
            Expr oldest = tables.keySet().iterator().next();
            tables.remove(oldest);
            opaque.add(oldest);
        }
    }

    private Optional<Table> compute(Expr node) {
        if (!(node instanceof Operation operation) || node.range().signedBits() > Integer.SIZE) {
            return Optional.empty();
        }
        Expr first = operation.operand(0);
        if (isPhase(node) && !tables.containsKey(first)) {
            startAt(first);
        }
        return meaning(operation).map(meaning -> {
            List<Table> known = operation.operands().stream()
                    .map(tables::get)
                    .filter(Objects::nonNull)
                    .toList();
            if (meaning == Meaning.BOUND && operation.operator() == Operator.AND && known.size() == 1) {
                return new Table(known.get(0).values, meaning);
            }
            IntToLongFunction a = column(first);
            IntToLongFunction b = column(operation.operand(1));
            IntToLongFunction c = column(operation.operand(operation.operands().size() - 1));
            int[] values = new int[period];
            Arrays.setAll(values, i ->
                    (int) operation.operator().apply(a.applyAsLong(i), b.applyAsLong(i), c.applyAsLong(i)));
            computed++;
            return new Table(values, meaning);
        });
    }

    /** A time that is not known in terms of the last one takes its place. */
    private void startAt(Expr time) {
        opaque.addAll(tables.keySet());
        tables.clear();
        boolean later = time instanceof Operation sum
                && sum.operator() == Operator.ADD
                && sum.operand(1).isConstant()
                && sum.operand(1).min() >= 0
                && sum.operand(0).min() >= 0;
        Expr start = later ? time.operands().get(0) : time;
        int delay = (int) (later ? time.operands().get(1).min() % period : 0);
        tables.put(start, new Table(IntStream.range(0, period).toArray(), Meaning.TIME));
        tables.put(time, new Table(IntStream.range(delay, delay + period).toArray(), Meaning.TIME));
    }

    private Optional<Meaning> meaning(Operation node) {
        List<Expr> operands = node.operands();
        if (operands.stream().noneMatch(tables::containsKey)) {
            return Optional.empty();
        } else if (operands.stream().allMatch(each -> is(each, Meaning.VALUE))) {
            return Optional.of(Meaning.VALUE);
        }
        Predicate<Expr> isTime = each -> each.min() >= 0 && (is(each, Meaning.TIME) || is(each, Meaning.VALUE));
        return Optional.ofNullable(
                switch (node.operator()) {
                    case ADD -> operands.stream().allMatch(isTime) ? Meaning.TIME : null;
                    case SELECT ->
                        is(node.operand(0), Meaning.VALUE) && operands.stream().allMatch(isTime) ? Meaning.TIME : null;
                    case REM -> isTime.test(node.operand(0)) && isPhase(node) ? Meaning.VALUE : null;
                    case AND, OR ->
                        operands.stream().allMatch(each -> each.isCondition() && !is(each, Meaning.TIME))
                                ? Meaning.BOUND
                                : null;
                    default -> null;
                });
    }

    private boolean is(Expr operand, Meaning meaning) {
        Table table = tables.get(operand);
        return operand.isConstant() ? meaning == Meaning.VALUE : table != null && table.meaning == meaning;
    }

    /** A condition that has no table may hold in any phase. */
    private IntToLongFunction column(Expr operand) {
        Table table = tables.get(operand);
        long constant = operand.isConstant() ? operand.min() : 1;
        return table == null ? phase -> constant : phase -> table.values[phase];
    }
}
