package org.z80check.proof.arithmetic;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Operator;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Walk;
import org.z80check.proof.terms.Answer;
import org.z80check.proof.terms.Judge;
import org.z80check.proof.terms.Premises;

/**
 * Matches a routine's values to a {@link Ladder}. The simulation suggests each match, and it is proved from the rung before, where the
 * routine's earlier values have already given way to that rung's variables.
 */
final class Climb {
    private static final int MOST_FAILED_RUNGS = 3;
    private static final int MOST_ROUNDS = 4;
    private static final Set<Operator> MOVES_BITS =
            Set.of(Operator.AND, Operator.OR, Operator.XOR, Operator.SHL, Operator.SHR);

    private final Ladder ladder;
    private final Simulation simulation;
    private final List<Expr> nodes;
    private final KnownBits signals;
    private final IntList levels;
    private final Map<Expr, Expr> proved = new HashMap<>();

    /** {@code nodes} are the routine's, operands first. */
    Climb(Ladder ladder, Simulation simulation, List<Expr> nodes) {
        this.ladder = ladder;
        this.simulation = simulation;
        Set<Expr> given = Walk.nodes(ladder.operands());
        this.nodes = nodes.stream().filter(node -> !given.contains(node)).toList();
        signals = ofOperands();
        for (int i = 0; i < ladder.rungs().size(); i++) {
            for (Assignment step : ladder.rungs().get(i).steps()) {
                simulation.define(step.target(), step.value());
                signals.add(step.target(), i + 1);
            }
        }
        levels = IntLists.immutable.withAll(this.nodes.stream()
                .mapToInt(node -> signals.level(node).orElse(0))
                .filter(level -> level > 0));
    }

    Ladder ladder() {
        return ladder;
    }

    /** How many rungs the routine seems to reach. */
    int hits() {
        return levels.toSet().size();
    }

    /** For choosing among ladders. Of two with as many hits, the better explains more values. */
    long merit() {
        return (long) hits() * Short.MAX_VALUE + levels.size();
    }

    /** The outermost nodes of a condition that are made of the ladder's results wherever the {@code premises} hold, in terms of what those stand for. */
    Map<Expr, Expr> prove(Expr condition, Premises premises, List<Expr> meanings, Judge judge) {
        KnownBits results = ofOperands();
        ladder.results().forEach(result -> results.add(result, 1));
        Set<Expr> alike =
                nodes.stream().filter(node -> results.level(node).orElse(0) > 0).collect(Collectors.toSet());
        Set<Expr> above = new LinkedHashSet<>();
        Walk.postOrder(condition, node -> alike.contains(node) || above.contains(node), above::add);
        List<Expr> wanted = above.stream()
                .flatMap(node -> node.operands().stream())
                .filter(alike::contains)
                .distinct()
                .toList();
        int reached = 0;
        int failed = 0;
        List<Expr> doubtful = List.of();
        for (Map.Entry<Integer, List<Expr>> rung : matches(Walk.nodes(wanted)).entrySet()) {
            Map<Expr, Expr> own = new LinkedHashMap<>();
            rung.getValue().forEach(node -> own.put(node, signals.value(node, rung.getKey(), word -> word)));
            // What was not the last rung's may be this one's.
            for (Expr node : doubtful) {
                Expr other = signals.value(node, rung.getKey(), word -> word);
                if (!other.sameAs(signals.value(node, 0, word -> word))) {
                    own.put(node, other);
                }
            }
            Map<Expr, Expr> shown = shown(own, reached, rung.getKey(), premises, judge);
            proved.putAll(shown);
            doubtful = rung.getValue().stream()
                    .filter(node -> !shown.containsKey(node))
                    .toList();
            reached = shown.isEmpty() ? reached : rung.getKey();
            if (shown.isEmpty() && ++failed == MOST_FAILED_RUNGS) {
                return Map.of();
            }
        }
        Map<Expr, Expr> claims = new LinkedHashMap<>();
        wanted.forEach(node -> claims.put(node, results.value(node, 0, word -> word)));
        Map<Expr, Expr> replaced = new LinkedHashMap<>();
        shown(claims, reached, ladder.rungs().size(), premises, judge)
                .keySet()
                .forEach(node -> replaced.put(
                        node,
                        results.value(
                                node,
                                0,
                                word -> ladder.results().contains(word)
                                        ? meanings.get(ladder.results().indexOf(word))
                                        : word)));
        return replaced;
    }

    private KnownBits ofOperands() {
        KnownBits known = new KnownBits(simulation);
        ladder.operands().forEach(operand -> known.add(operand, 0));
        return known;
    }

    /** By rung. A node comes no sooner than those that it is made of, and needs no match if it only moves their bits. */
    private SortedMap<Integer, List<Expr>> matches(Set<Expr> needed) {
        SortedMap<Integer, List<Expr>> matches = new TreeMap<>();
        MutableObjectIntMap<Expr> rungs = ObjectIntMaps.mutable.empty();
        Set<Expr> matched = new HashSet<>();
        for (Expr node : nodes) {
            OptionalInt own = needed.contains(node) ? signals.level(node) : OptionalInt.empty();
            int level = Math.max(
                    own.orElse(0),
                    node.operands().stream().mapToInt(rungs::get).max().orElse(0));
            rungs.put(node, level);
            if (own.isPresent()) {
                matched.add(node);
            }
            if (own.isPresent()
                    && !(MOVES_BITS.contains(((Operation) node).operator())
                            && node.operands().stream()
                                    .allMatch(each -> each.isConstant() || matched.contains(each)))) {
                matches.computeIfAbsent(level, unused -> new ArrayList<>()).add(node);
            }
        }
        return matches;
    }

    /** Those of some claims that follow from the rungs since the last that was reached, or else from more of them. */
    private Map<Expr, Expr> shown(Map<Expr, Expr> claims, int reached, int level, Premises premises, Judge judge) {
        Map<Expr, Expr> shown = new LinkedHashMap<>();
        for (int from :
                IntStream.of(reached, Math.max(0, reached - 1), 0).distinct().toArray()) {
            Substitution routine = new Substitution();
            proved.forEach(routine::replace);
            Substitution steps = new Substitution();
            ladder.rungs()
                    .subList(from, level)
                    .forEach(rung ->
                            rung.steps().forEach(step -> steps.replace(step.target(), steps.apply(step.value()))));
            Expr fact = from == 0 ? Expr.ONE : ladder.rungs().get(from - 1).fact();
            Map<Expr, Expr> wrong = new LinkedHashMap<>();
            claims.keySet().stream()
                    .filter(node -> !shown.containsKey(node))
                    .toList()
                    .forEach(node -> {
                        Expr own = steps.apply(routine.apply(node));
                        Expr claimed = requireNonNull(claims.get(node));
                        // A solver is slow to see that two sums of multiples of the same digits are one.
                        if (from == level && level > 0 && Algebra.areEqual(own, claimed, judge)) {
                            shown.put(node, claimed);
                        } else {
                            wrong.put(node, own.ne(steps.apply(claimed)));
                        }
                    });
            impossible(wrong, question -> judge.briefly(premises.and(fact.and(question))))
                    .forEach(node -> shown.put(node, requireNonNull(claims.get(node))));
            // Beside a rung that has been matched, what is left is likely to be false for some rare input.
            if (from < reached && level < ladder.rungs().size() && 2 * shown.size() > claims.size()) {
                break;
            }
        }
        return shown;
    }

    /** A solution may be none that the earlier rungs allow, so it only takes some claims out of the question. */
    private static Set<Expr> impossible(Map<Expr, Expr> wrong, Function<Expr, Answer> judge) {
        for (int round = 0; round < MOST_ROUNDS && !wrong.isEmpty(); round++) {
            Answer answer =
                    judge.apply(Expr.any(wrong.values().stream().distinct().toList()));
            if (answer instanceof Answer.Never) {
                return wrong.keySet();
            } else if (!(answer instanceof Answer.Example example)) {
                break;
            } else {
                wrong.values().removeIf(example.values()::meets);
            }
        }
        return Set.of();
    }
}
