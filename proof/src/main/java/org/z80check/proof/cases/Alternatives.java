package org.z80check.proof.cases;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.Lists;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Operator;
import org.z80check.emulator.ir.Walk;
import org.z80check.proof.terms.Combinations;
import org.z80check.proof.terms.Judge;
import org.z80check.proof.terms.Premises;

/**
 * Rules out the alternatives of a condition one by one, such as "this cell is wrong" for each cell of a buffer, and each of them in each
 * case of the {@link Controls}.
 */
public final class Alternatives {
    private static final int FEWEST = 4;
    private static final int DEEPEST_PREMISE = 16;

    private final Judge judge;
    private final Predicate<Expr> otherwise;
    private final Lookalikes lookalikes;

    /** {@code otherwise} has other ways to show that a part cannot hold. */
    public Alternatives(Judge judge, Predicate<Expr> otherwise) {
        this.judge = judge;
        this.otherwise = otherwise;
        lookalikes = new Lookalikes(judge);
    }

    /** The same condition, without alternatives that have been shown not to hold. */
    public Expr reduce(Expr condition) {
        Set<Expr> conjuncts = Walk.conjuncts(condition);
        Optional<Combinations> cases = Controls.of(condition);
        Optional<CaseTables> tables = cases.map(rows -> new CaseTables(rows, judge));
        Predicate<Expr> isControlled =
                each -> tables.filter(known -> known.isControlled(each)).isPresent();
        BitSet possible = new BitSet();
        possible.set(0, cases.map(Combinations::size).orElse(1));
        tables.ifPresent(known -> known.restrict(possible, conjuncts));
        if (possible.isEmpty()) {
            return Expr.ZERO;
        }
        Optional<Expr> subject = conjuncts.stream()
                .filter(isControlled.negate())
                .max(Comparator.comparingInt(each -> Walk.nodes(List.of(each)).size()));
        List<Expr> all = subject.map(Alternatives::disjuncts).orElse(List.of());
        if (subject.isEmpty() || (tables.isEmpty() && all.size() < FEWEST)) {
            return condition;
        }
        conjuncts.remove(subject.get());
        Premises premises = new Premises(conjuncts.stream()
                .filter(each -> each.depth() <= DEEPEST_PREMISE)
                .toList());
        // Once one is left, the solver is needed anyway, and it is the better at finding a fault.
        List<Expr> left = all.stream()
                .dropWhile(alternative -> tables.map(known -> terms(alternative, known, possible))
                        .orElseGet(() -> Optional.of(List.of(alternative)))
                        .filter(terms -> terms.stream().allMatch(term -> isImpossible(term, premises)))
                        .isPresent())
                .toList();
        return left.size() == all.size()
                ? condition
                : Expr.all(List.copyOf(conjuncts)).and(Expr.any(left));
    }

    /** What an alternative comes to in the cases that are possible, and that its own tests of the controls let through. */
    private static Optional<List<Expr>> terms(Expr alternative, CaseTables tables, BitSet possible) {
        List<Expr> parts = disjuncts(alternative.not()).stream().map(Expr::not).toList();
        BitSet cases = (BitSet) possible.clone();
        tables.restrict(cases, parts);
        return tables.terms(
                parts.size() > FEWEST
                        ? alternative
                        : Expr.all(parts.stream()
                                .filter(part -> !tables.isControlled(part))
                                .toList()),
                cases);
    }

    private boolean isImpossible(Expr term, Premises premises) {
        if (term.is(0)) {
            return true;
        }
        Expr given = premises.and(term);
        return lookalikes.isImpossible(given) || otherwise.test(given);
    }

    private static List<Expr> disjuncts(Expr condition) {
        Set<Expr> seen = new HashSet<>();
        List<Expr> parts = new ArrayList<>();
        for (Deque<Expr> pending = new ArrayDeque<>(List.of(condition)); !pending.isEmpty(); ) {
            Expr node = pending.pop();
            if (!seen.add(node)) {
                continue;
            }
            if (isLogic(node, Operator.OR)) {
                Lists.mutable.withAll(node.operands()).reverseForEach(pending::push);
            } else if (isLogic(node.not(), Operator.AND)) {
                Lists.mutable.withAll(node.not().operands()).collect(Expr::not).reverseForEach(pending::push);
            } else {
                parts.add(node);
            }
        }
        return parts;
    }

    private static boolean isLogic(Expr node, Operator operator) {
        return node instanceof Operation operation
                && operation.operator() == operator
                && node.operands().stream().allMatch(Expr::isCondition);
    }
}
