package org.z80check.proof.cases;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Operator;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.proof.terms.Combinations;
import org.z80check.proof.terms.Judge;
import org.z80check.proof.terms.Sheet;

/**
 * Says what an expression comes to in each case of the {@link Controls}. The data stays symbolic, so a cell of a buffer has a row
 * for the counts that write it and one for those that do not.
 */
final class CaseTables {
    /** What making a term costs, in operations. */
    private static final int TERM_COST = 400;

    private static final int FEW_ROWS = 8;
    private static final int OWN_DEPTH = 4;
    private static final int MOST_INDEXED = 64;

    /** A term with no control in it, and the cases in which it is the value. Those are never changed. */
    private record Row(Expr term, BitSet cases) {}

    private final Combinations cases;
    private final Sheet columns;
    private final Judge judge;
    private final BitSet all = new BitSet();
    private final Map<Expr, Boolean> controlled = new HashMap<>();
    private final Map<Expr, List<Row>> tables = new HashMap<>();
    private final Map<BitSet, BitSet> shared = new HashMap<>();
    private final IdentityHashMap<List<Row>, Table> indexed = new IdentityHashMap<>();
    private boolean affordable = true;

    CaseTables(Combinations cases, Judge judge) {
        this.cases = cases;
        this.judge = judge;
        columns = cases.columns();
        all.set(0, cases.size());
        cases.values().keySet().forEach(control -> controlled.put(control, true));
    }

    /** Whether the controls alone decide it. */
    boolean isControlled(Expr root) {
        Walk.postOrder(
                root,
                controlled::containsKey,
                node -> controlled.put(
                        node,
                        !(node instanceof Variable) && node.operands().stream().allMatch(controlled::get)));
        return requireNonNull(controlled.get(root));
    }

    /** Takes out the cases in which one of some conditions fails, of those that the controls alone decide. */
    void restrict(BitSet wanted, Collection<Expr> conditions) {
        // A counter's column is at hand for its next value, but not for the one before.
        conditions.stream()
                .filter(this::isControlled)
                .sorted(Comparator.comparingInt(Expr::depth))
                .flatMap(each -> of(each).stream())
                .filter(row -> affordable && row.term().is(0))
                .forEach(row -> wanted.andNot(row.cases()));
    }

    /** What a condition comes to in some cases. It gives nothing once the budget is spent. */
    Optional<List<Expr>> terms(Expr condition, BitSet wanted) {
        isControlled(condition);
        List<Expr> terms = new ArrayList<>();
        new Table(only(condition, wanted, OWN_DEPTH)).within(wanted, (term, where) -> terms.add(term));
        return Optional.of(terms).filter(unused -> affordable);
    }

    /** Each cell may be compared with one value that has a row for every cell, and only one of those is wanted. */
    private List<Row> only(Expr node, BitSet wanted, int depth) {
        return depth == 0 || !node.isCondition() || tables.containsKey(node) || !isCombined(node)
                ? of(node)
                : combined((Operation) node, wanted, operand -> only(operand, wanted, depth - 1));
    }

    /** The rows do not overlap. They mean nothing once the budget is spent. */
    private List<Row> of(Expr root) {
        Walk.postOrder(
                root,
                node -> !affordable || tables.containsKey(node) || !isCombined(node),
                node -> tables.put(node, combined((Operation) node, all, this::rows)));
        return rows(root);
    }

    /** Logic on the controls is quicker on sets than on columns. */
    private boolean isCombined(Expr node) {
        return node instanceof Operation
                && !cases.values().containsKey(node)
                && (!requireNonNull(controlled.get(node))
                        || node.operands().stream().allMatch(Expr::isCondition));
    }

    private List<Row> rows(Expr node) {
        List<Row> known = tables.get(node);
        if (known != null || !affordable || node.isConstant() || !requireNonNull(controlled.get(node))) {
            return known != null ? known : List.of(new Row(node, all));
        }
        Map<Expr, BitSet> byValue = new LinkedHashMap<>();
        if (node.isCondition()) {
            BitSet holds = columns.where(node);
            BitSet fails = (BitSet) all.clone();
            fails.andNot(holds);
            byValue.put(Expr.ONE, holds);
            byValue.put(Expr.ZERO, fails);
        } else {
            long[] values = columns.of(node);
            IntStream.range(0, values.length)
                    .forEach(i -> byValue.computeIfAbsent(Expr.of(values[i]), unused -> new BitSet())
                            .set(i));
        }
        affordable &= judge.spend(columns.takeWork() + cases.size());
        List<Row> rows = finished(byValue);
        tables.put(node, rows);
        return rows;
    }

    private List<Row> combined(Operation operation, BitSet wanted, Function<Expr, List<Row>> rows) {
        List<Table> operands = operation.operands().stream()
                .map(rows)
                .map(own -> own.size() <= FEW_ROWS ? new Table(own) : indexed.computeIfAbsent(own, Table::new))
                .toList();
        if (indexed.size() > MOST_INDEXED) {
            indexed.clear();
        }
        Map<Expr, BitSet> byTerm = new LinkedHashMap<>();
        BiConsumer<Expr, BitSet> add = (term, where) ->
                byTerm.computeIfAbsent(term, unused -> new BitSet()).or(where);
        operands.get(0).within(wanted, (first, own) -> {
            if (operation.operator() == Operator.SELECT && first.isConstant()) {
                operands.get(first.is(0) ? 2 : 1).within(own, add);
            } else {
                operands.get(1).within(own, (second, where) -> {
                    if (operands.size() == 2) {
                        add.accept(operation.with(List.of(first, second)), where);
                    } else {
                        operands.get(2).within(where, (third, both) -> add.accept(first.select(second, third), both));
                    }
                });
            }
        });
        return finished(byTerm);
    }

    private List<Row> finished(Map<Expr, BitSet> byTerm) {
        affordable &= judge.spend(byTerm.size() * (TERM_COST + cases.size() / 8L));
        return byTerm.entrySet().stream()
                .filter(each -> !each.getValue().isEmpty())
                .map(each -> new Row(each.getKey(), shared.computeIfAbsent(each.getValue(), same -> same)))
                .toList();
    }

    /** An operand's rows. Where two operands have many, each case is looked up, since trying every pair would take their product. */
    private final class Table {
        private final List<Row> rows;
        private int @Nullable [] rowOfCase;

        Table(List<Row> rows) {
            this.rows = rows;
        }

        void within(BitSet wanted, BiConsumer<Expr, BitSet> visit) {
            List<Row> candidates = rows.size() <= FEW_ROWS || wanted.cardinality() >= rows.size()
                    ? rows
                    : wanted.stream()
                            .map(each -> index()[each])
                            .distinct()
                            .mapToObj(rows::get)
                            .toList();
            for (Row row : candidates) {
                if (row.cases().intersects(wanted)) {
                    BitSet both = (BitSet) row.cases().clone();
                    both.and(wanted);
                    visit.accept(row.term(), both);
                }
            }
        }

        private int[] index() {
            if (rowOfCase == null) {
                int[] index = new int[cases.size()];
                IntStream.range(0, rows.size())
                        .forEach(i -> rows.get(i).cases().stream().forEach(each -> index[each] = i));
                rowOfCase = index;
            }
            return rowOfCase;
        }
    }
}
