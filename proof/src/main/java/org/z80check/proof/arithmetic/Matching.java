package org.z80check.proof.arithmetic;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Walk;
import org.z80check.proof.terms.Judge;
import org.z80check.proof.terms.Premises;
import org.z80check.proof.terms.Support;

/**
 * A condition in which the routine's values are giving way to the model's products, quotients and roots. Wherever the premises and the
 * first condition hold, so does this one, with each root's variable at its true value.
 */
final class Matching {
    private static final int DEEPEST_NARROWED = 60;

    private final Judge judge;
    private final Premises premises;
    private final Simulation simulation;
    private final Map<Expr, Expr> narrowed = new HashMap<>();
    private final List<Function<Operation, Expr>> lemmas = new ArrayList<>();
    private Expr condition;
    private int variables;
    private boolean found;

    Matching(Expr condition, List<Expr> premises, Judge judge) {
        this.condition = condition;
        this.judge = judge;
        this.premises = new Premises(premises);
        simulation = new Simulation(premises);
    }

    Expr condition() {
        return condition;
    }

    Simulation simulation() {
        return simulation;
    }

    boolean hasFound() {
        return found;
    }

    /** Counts the simulation's work too. */
    boolean hasBudget() {
        return judge.spend(simulation.takeWork());
    }

    String newName() {
        return "rung " + variables++;
    }

    boolean shows(Expr claim) {
        return claim.is(1) || (simulation.alwaysHolds(claim) && judge.excludes(premises.and(claim.not())));
    }

    /** The same value, without the top bits that it never has. One spare bit in a rung can be enough to spoil a match. */
    Expr narrowed(Expr value) {
        return narrowed.computeIfAbsent(value, unused -> {
            List<BitSet> bits = simulation.bits(value);
            int width = IntStream.range(0, bits.size())
                            .filter(i -> !bits.get(i).isEmpty())
                            .max()
                            .orElse(0)
                    + 1;
            long mask = (1L << width) - 1;
            return width < bits.size() && value.depth() <= DEEPEST_NARROWED && shows(value.within(0, mask))
                    ? value.and(mask)
                    : value;
        });
    }

    /** The operations that do not depend on one of the model's, operands first. */
    List<Expr> beside(Operation operation) {
        Set<Expr> above = new HashSet<>(Set.of(operation));
        List<Expr> others = new ArrayList<>();
        for (Expr node : Walk.nodes(List.of(condition))) {
            if (above.contains(node) || node.operands().stream().anyMatch(above::contains)) {
                above.add(node);
            } else if (node instanceof Operation) {
                others.add(node);
            }
        }
        return others;
    }

    /** The one that the routine follows furthest, unless it follows none. */
    Optional<Climb> best(Stream<Ladder> ladders, List<Expr> routine) {
        return ladders.takeWhile(unused -> hasBudget())
                .map(ladder -> new Climb(ladder, simulation, routine))
                .filter(climb -> climb.hits() > 0)
                .max(Comparator.comparingLong(Climb::merit));
    }

    Map<Expr, Expr> prove(Climb climb, Expr... meanings) {
        return climb.prove(condition, premises, List.of(meanings), judge);
    }

    /** If the routine has {@code matches}, puts them in, and the {@code same} value in place of the model's operation. */
    void replace(Map<Expr, Expr> matches, Operation operation, Expr same) {
        if (!matches.isEmpty()) {
            found = true;
            Substitution substitution = new Substitution();
            matches.forEach(substitution::replace);
            if (!same.sameAs(operation)) {
                // Once its parts are unknowns, only this keeps it within the operation's range.
                substitution.replace(
                        operation,
                        operation.min() < 0
                                ? same.signed(operation.range().signedBits())
                                : same.and(operation.range().ones()));
            }
            condition = substitution.apply(condition);
        }
    }

    /** {@code lemma} says something true of any product. */
    void know(Function<Operation, Expr> lemma) {
        lemmas.add(lemma);
    }

    /** The condition, with the premises and with what is known of its products. */
    Expr withLemmas() {
        return premises.and(condition.and(Expr.all(Support.products(condition).stream()
                .flatMap(product -> Stream.concat(
                        lemmas.stream().map(lemma -> lemma.apply(product)),
                        Stream.of(Quotients.bounds(product), Products.zeroes(product))))
                .distinct()
                .toList())));
    }
}
