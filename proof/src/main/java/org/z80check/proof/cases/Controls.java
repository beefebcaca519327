package org.z80check.proof.cases;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Operator;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.proof.terms.Combinations;
import org.z80check.proof.terms.FewInputs;

/** Finds the narrow inputs that steer a run, such as a count or an index: those that are compared again and again. */
public final class Controls {
    private static final int MOST_VARIABLES = 3;
    private static final int MOST_COMBINATIONS = 1 << 17;
    private static final int MOST_CASES = 1 << 14;
    private static final int FEWEST_COMPARISONS = 8;
    private static final int MOST_CANDIDATES = 8;
    private static final int FEW_CASES = 256;
    private static final int MOST_COMPARED = 64;
    private static final Set<Operator> TESTS = Set.of(Operator.EQ, Operator.LT, Operator.SELECT);

    /** A deeper conjunct is no {@code require}, and is not worth working out for combinations that one rules out. */
    private static final int DEEPEST_FILTER = 16;

    private static final int MOST_FILTERS = 64;

    private Controls() {}

    /** Their combinations, but for some that the condition rules out. */
    public static Optional<Combinations> of(Expr condition) {
        FewInputs inputs = new FewInputs(MOST_VARIABLES);
        List<Expr> tests = Walk.nodes(List.of(condition)).stream()
                .flatMap(node -> node instanceof Operation test && TESTS.contains(test.operator())
                        ? Stream.of(test.operator() == Operator.SELECT ? test.operand(0) : test)
                        : Stream.empty())
                .distinct()
                .filter(test -> inputs.of(test).isPresent())
                .toList();
        List<Expr> filters = Walk.conjuncts(condition).stream()
                .filter(each ->
                        each.depth() <= DEEPEST_FILTER && inputs.of(each).isPresent())
                .limit(MOST_FILTERS)
                .toList();
        List<Expr> indexes = frequent(tests.stream()
                .filter(test ->
                        test instanceof Operation against && against.operand(1).isConstant())
                .map(test -> test.operands().get(0)));
        List<Variable> chosen = List.of();
        Optional<Combinations> cases = Optional.empty();
        for (List<Variable> group :
                frequent(tests.stream().map(test -> inputs.of(test).orElseThrow()))) {
            List<Variable> more =
                    Stream.concat(chosen.stream(), group.stream()).distinct().toList();
            if (more.size() > chosen.size() && FewInputs.combinations(more) <= MOST_COMBINATIONS) {
                Predicate<Expr> isDecided =
                        each -> more.containsAll(inputs.of(each).orElseThrow());
                Combinations wider = coarser(
                        Combinations.of(more)
                                .meeting(Expr.all(
                                        filters.stream().filter(isDecided).toList())),
                        indexes.stream().filter(isDecided).toList(),
                        tests.stream().filter(isDecided).toList());
                if (wider.size() <= MOST_CASES) {
                    chosen = more;
                    cases = Optional.of(wider);
                }
            }
        }
        return cases;
    }

    /** Where nearly every test is of an index, such as a pixel's byte, the bits of the inputs that no index has stay data. */
    private static Combinations coarser(Combinations cases, List<Expr> indexes, List<Expr> tests) {
        long ofIndexes = tests.stream()
                .filter(test -> test.operands().stream().anyMatch(indexes::contains))
                .count();
        Combinations fewer = 2 * ofIndexes > tests.size() && cases.size() > FEW_CASES
                ? cases.ofValues(
                        indexes,
                        tests.stream()
                                .flatMap(test -> test.operands().stream())
                                .filter(each -> !each.isConstant())
                                .distinct()
                                .limit(MOST_COMPARED)
                                .toList())
                : cases;
        return fewer.size() < cases.size() ? fewer : cases;
    }

    /** The commonest first. */
    private static <T> List<T> frequent(Stream<T> all) {
        return all
                .collect(Collectors.groupingBy(each -> each, LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .filter(each -> each.getValue() >= FEWEST_COMPARISONS)
                .sorted(Comparator.comparingLong(each -> -each.getValue()))
                .limit(MOST_CANDIDATES)
                .map(Map.Entry::getKey)
                .toList();
    }
}
