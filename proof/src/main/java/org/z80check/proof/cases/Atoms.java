package org.z80check.proof.cases;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.proof.terms.Answer;
import org.z80check.proof.terms.Combinations;
import org.z80check.proof.terms.FewInputs;
import org.z80check.proof.terms.Judge;
import org.z80check.proof.terms.Sheet;

/**
 * Leaves the numbers out of a condition on many records. Each test of a few bytes becomes a free truth value, tied to those of
 * the same bytes by a list of what can hold together. Records that are alike share one list.
 */
public final class Atoms {
    private static final int MOST_VARIABLES = 4;
    private static final int FEWEST_GROUPS = 6;
    private static final int MOST_COMBINATIONS = 48;
    private static final int MOST_LISTED = 1 << 16;

    private final Judge judge;
    private final Predicate<Expr> otherwise;
    private final Map<List<Expr>, Optional<Set<BitSet>>> combinations = new HashMap<>();

    /** {@code otherwise} may show sooner than the solver that a condition cannot hold. */
    public Atoms(Judge judge, Predicate<Expr> otherwise) {
        this.otherwise = otherwise;
        this.judge = judge;
    }

    /** It is false if that was not shown. */
    public boolean isImpossible(Expr condition) {
        FewInputs inputs = new FewInputs(MOST_VARIABLES);
        Map<Set<Variable>, Set<Expr>> atoms = new LinkedHashMap<>();
        Set<Expr> seen = new HashSet<>();
        Predicate<Expr> isAtom = node -> node.isCondition()
                && (node instanceof Variable || !node.operands().stream().allMatch(Expr::isCondition))
                && inputs.of(node).isPresent();
        Walk.postOrder(condition, node -> seen.contains(node) || isAtom.test(node), node -> {
            seen.add(node);
            node.operands().stream()
                    .filter(isAtom)
                    .forEach(atom -> atoms.computeIfAbsent(
                                    new LinkedHashSet<>(inputs.of(atom).orElseThrow()), unused -> new LinkedHashSet<>())
                            .add(atom));
        });
        Set<Set<Variable>> widest = new LinkedHashSet<>(atoms.keySet());
        atoms.keySet()
                .forEach(variables -> subsets(variables)
                        .filter(part -> !part.equals(variables))
                        .forEach(widest::remove));
        if (widest.size() < FEWEST_GROUPS) {
            return false;
        }
        Map<Expr, Variable> truths = new LinkedHashMap<>();
        atoms.values()
                .forEach(alike ->
                        alike.forEach(atom -> truths.put(atom, Variable.free("atom " + truths.size(), 0, 1))));
        Map<Expr, Expr> twins = new HashMap<>();
        List<Expr> ties = new ArrayList<>();
        for (Set<Variable> variables : widest) {
            List<Expr> group = subsets(variables)
                    .flatMap(part -> atoms.getOrDefault(part, Set.of()).stream())
                    .toList();
            combinations
                    .computeIfAbsent(Lookalikes.anonymous(group), this::combinations)
                    .ifPresent(possible -> {
                        List<Expr> own = group.stream().<Expr>map(truths::get).toList();
                        ties.add(isAmong(own, possible));
                        IntStream.range(0, own.size())
                                .forEach(i -> twins.putIfAbsent(group.get(i), firstTwin(i, own, possible)));
                    });
        }
        Substitution abstracted = new Substitution();
        truths.forEach((atom, truth) -> abstracted.replace(atom, twins.getOrDefault(atom, truth)));
        Expr question = abstracted.apply(condition);
        return otherwise.test(question) || judge.patiently(question.and(Expr.all(ties))) instanceof Answer.Never;
    }

    /** The first truth value that always goes with this one, or always against it. */
    private static Expr firstTwin(int index, List<Expr> truths, Set<BitSet> possible) {
        for (int i = 0; i < index; i++) {
            int other = i;
            long agreeing = possible.stream()
                    .filter(holding -> holding.get(index) == holding.get(other))
                    .count();
            if (agreeing == 0 || agreeing == possible.size()) {
                return agreeing == 0 ? truths.get(i).not() : truths.get(i);
            }
        }
        return truths.get(index);
    }

    private static Stream<Set<Variable>> subsets(Set<Variable> variables) {
        List<Variable> all = List.copyOf(variables);
        return IntStream.range(1, 1 << all.size())
                .mapToObj(chosen -> IntStream.range(0, all.size())
                        .filter(i -> (chosen >> i & 1) != 0)
                        .mapToObj(all::get)
                        .collect(Collectors.toSet()));
    }

    /** Which of the tests can hold together, unless that is too hard to say. */
    private Optional<Set<BitSet>> combinations(List<Expr> tests) {
        Set<BitSet> found = new LinkedHashSet<>();
        List<Variable> variables = List.copyOf(Walk.variables(tests));
        if (FewInputs.combinations(variables) <= MOST_LISTED) {
            Sheet columns = Combinations.of(variables).columns();
            List<BitSet> holding = tests.stream().map(columns::where).toList();
            IntStream.range(0, columns.rows())
                    .forEach(row -> found.add(chosen(tests, i -> holding.get(i).get(row))));
            return Optional.of(found).filter(unused -> judge.spend(4 * columns.takeWork()));
        }
        while (found.size() <= MOST_COMBINATIONS) {
            Answer answer = judge.briefly(isAmong(tests, found).not());
            if (!(answer instanceof Answer.Example example)) {
                return Optional.of(found).filter(unused -> answer instanceof Answer.Never);
            }
            found.add(chosen(tests, i -> example.values().meets(tests.get(i))));
        }
        return Optional.empty();
    }

    private static BitSet chosen(List<Expr> tests, IntPredicate holds) {
        BitSet chosen = new BitSet();
        for (int i = 0; i < tests.size(); i++) {
            chosen.set(i, holds.test(i));
        }
        return chosen;
    }

    private static Expr isAmong(List<Expr> tests, Set<BitSet> combinations) {
        return Expr.any(combinations.stream()
                .map(holding -> Expr.all(IntStream.range(0, tests.size())
                        .mapToObj(i ->
                                holding.get(i) ? tests.get(i) : tests.get(i).not())
                        .toList()))
                .toList());
    }
}
