package org.z80check.proof.arithmetic;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Operator;
import org.z80check.emulator.ir.Range;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.proof.terms.Answer;
import org.z80check.proof.terms.Generalisation;
import org.z80check.proof.terms.Judge;
import org.z80check.proof.terms.Support;
import org.z80check.proof.terms.Valuation;

/** Shows a condition on sums, products, quotients or roots to be impossible, where a solver would have to try the numbers bit by bit. */
public record WideArithmetic(Judge judge) {
    private static final int DEEPEST_PREMISE = 24;
    private static final int SHALLOWEST_IDENTITY = 6;
    private static final int SAMPLES = 3;
    private static final int MOST_FAILURES = 4;
    private static final int MOST_NODES = 20_000;
    private static final int MOST_OPERATIONS = 32;
    private static final int FEWEST_PATTERNS = 32;
    private static final int NODE_COST = 1_000;

    /** It is false if that was not shown. */
    public boolean isImpossible(Expr condition) {
        try {
            return withIdentities(condition).is(0)
                    || isImpossibleOnceMatched(condition)
                    || isImpossibleForEachLength(condition);
        } catch (Range.Overflow | ArithmeticException e) {
            return false;
        }
    }

    /** A routine that skips a factor's leading zeros takes each rung in another round, depending on how many there are. */
    private boolean isImpossibleForEachLength(Expr condition) {
        List<Operation> products = Support.products(condition);
        return products.size() == 1
                && products.get(0).operands().stream()
                        .distinct()
                        .filter(factor -> factor instanceof Variable && factor.min() >= 0 && factor.max() > 0xFF)
                        .anyMatch(factor -> IntStream.iterate(
                                        Ladder.width(factor), length -> length >= 0, length -> length - 1)
                                .allMatch(length -> isImpossibleWithLength(condition, factor, length)));
    }

    private boolean isImpossibleWithLength(Expr condition, Expr factor, int length) {
        long least = Math.max(factor.min(), 1L << length >> 1);
        long most = Math.min(factor.max(), (1L << length) - 1);
        if (least > most) {
            return true;
        }
        Expr narrow = least == most ? Expr.of(least) : Variable.free(factor + " of " + length + " bits", least, most);
        Expr part = new Substitution().replace(factor, narrow).apply(condition);
        boolean impossible = least == most ? judge.excludes(part) : isImpossibleOnceMatched(part);
        if (impossible) {
            judge.reward();
        }
        return impossible;
    }

    private boolean isImpossibleOnceMatched(Expr condition) {
        Set<Expr> nodes = Walk.nodes(List.of(condition));
        if (nodes.size() > MOST_NODES || nodes.stream().noneMatch(WideArithmetic::isHard)) {
            return false;
        }
        Map<Boolean, List<Expr>> parts = Walk.conjuncts(condition).stream()
                .collect(Collectors.partitioningBy(each -> each.depth() <= DEEPEST_PREMISE
                        && Support.products(each).isEmpty()));
        List<Expr> premises = new ArrayList<>(parts.getOrDefault(true, List.of()));
        Support.products(condition).stream()
                .filter(each -> each.operator() != Operator.MUL)
                .map(each -> each.operand(1))
                .distinct()
                .filter(divisor -> divisor.min() <= 0
                        && divisor.max() >= 0
                        && judge.excludes(new Substitution()
                                .replace(divisor, Expr.ZERO)
                                .apply(condition)
                                .and(divisor.not())))
                .forEach(divisor -> premises.add(divisor.isTrue()));
        Matching matching = new Matching(Expr.all(parts.getOrDefault(false, List.of())), premises, judge);
        if (matching.simulation().always().cardinality() < FEWEST_PATTERNS) {
            return false;
        }
        matchAll(matching);
        Expr rest = Generalisation.withoutProducts(matching.withLemmas());
        if (!matching.hasFound()) {
            return judge.excludes(rest);
        }
        return withIdentities(rest).is(0) || judge.patiently(rest) instanceof Answer.Never;
    }

    /** The shallowest goes first, so that a product of products finds its factors matched. */
    private static void matchAll(Matching matching) {
        Set<Expr> tried = new HashSet<>();
        for (int i = 0; i < MOST_OPERATIONS && matching.hasBudget(); i++) {
            Optional<Expr> next = Walk.nodes(List.of(matching.condition())).stream()
                    .filter(node -> isHard(node) && !tried.contains(node))
                    .min(Comparator.comparingInt(Expr::depth));
            if (next.isEmpty()) {
                return;
            }
            Operation operation = (Operation) next.get();
            tried.add(operation);
            Expr before = matching.condition();
            tried.addAll(
                    operation.operator() == Operator.MUL
                            ? Products.match(operation, matching)
                            : new Quotients(matching).match(operation));
            if (operation.operator() == Operator.MUL && matching.condition().sameAs(before)) {
                new Quotients(matching).matchInverse(operation);
            }
        }
    }

    private static boolean isHard(Expr node) {
        return node instanceof Operation operation
                && (Support.isProduct(operation)
                        || ((operation.operator() == Operator.DIV || operation.operator() == Operator.REM)
                                && operation.operand(0).max() > 0xFF));
    }

    /** With 1 for each equation that {@link Algebra} shows to hold always. */
    private Expr withIdentities(Expr condition) {
        List<Valuation> samples = IntStream.rangeClosed(1, SAMPLES)
                .mapToObj(seed -> new Valuation(Map.of(), seed))
                .toList();
        Substitution known = new Substitution();
        int failures = 0;
        for (Expr node : Walk.nodes(List.of(condition))) {
            if (failures < MOST_FAILURES
                    && node instanceof Operation equation
                    && equation.operator() == Operator.EQ
                    && !equation.operand(1).isConstant()
                    && !equation.operands().stream().allMatch(Expr::isCondition)
                    && node.depth() >= SHALLOWEST_IDENTITY
                    && samples.stream().allMatch(sample -> sample.meets(node))
                    && judge.spend((long) NODE_COST * node.depth())) {
                if (Algebra.areEqual(equation.operand(0), equation.operand(1), judge)) {
                    known.replace(node, Expr.ONE);
                } else {
                    failures++;
                }
            }
        }
        return known.apply(condition);
    }
}
