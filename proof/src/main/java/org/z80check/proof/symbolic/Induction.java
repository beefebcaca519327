package org.z80check.proof.symbolic;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Operator;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.isa.Register;
import org.z80check.proof.terms.Answer;
import org.z80check.proof.terms.Valuation;

/**
 * Takes a long counting loop through many rounds at once. Each value that a round hands to the next is proved to grow by a fixed step.
 * Samples then suggest how many rounds there are, and each of those is proved to go on. What follows them is run as usual.
 */
final class Induction {
    /** A loop that takes fewer steps in all is quicker to follow. */
    private static final long FEWEST_STEPS = 4096;

    private static final int SEEDS = 32;
    private static final int MOST_GUESSES = 3;
    private static final int MOST_LIMITS = 24;
    private static final int MOST_COUNTED_BYTES = 10;
    private static final int MIDDLE = 0x57;
    private static final Variable ROUND = Variable.free("the round", 0, 0xFFFF);
    private static final List<List<Integer>> PAIRS = Stream.of(Register.B, Register.D, Register.H)
            .map(high -> List.of(high.slot() + 1, high.slot()))
            .toList();

    private final State state;
    private final Round round;
    private final SymbolicBus.World world;
    private final List<Counter> counters = new ArrayList<>();

    /** R and the flags that some rounds leave as they were, where no round looks at them. They end as anything. */
    private final Set<Integer> idle = new TreeSet<>();

    private Induction(State state, Round round, SymbolicBus.World world) {
        this.state = state;
        this.round = round;
        this.world = world;
    }

    /** Moves a state at a loop's head on by some rounds, and says whether it could. */
    static boolean skip(State state, Round round, SymbolicBus.World world) {
        Induction induction = new Induction(state, round, world);
        Optional<UnaryOperator<Expr>> cycles = induction.findCounters() ? induction.cycles() : Optional.empty();
        Optional<Expr> rounds = cycles.flatMap(unused -> induction.rounds());
        rounds.ifPresent(count -> induction.advance(count, cycles.orElseThrow().apply(count)));
        return rounds.isPresent();
    }

    /** Says whether every value that the next round reads is one. */
    private boolean findCounters() {
        Set<Variable> read = Walk.variables(Lists.mutable
                .withAll(round.after().values())
                .with(round.goesOn())
                .with(round.cycles()));
        Set<Integer> open = new TreeSet<>(round.before().keySet());
        open.removeIf(place -> !read.contains(round.before().get(place)));
        Set<Variable> steering = Walk.variables(Lists.mutable
                .of(round.goesOn(), round.cycles())
                .withAll(open.stream()
                        .filter(place -> !mayIdle(place))
                        .map(round.after()::get)
                        .toList()));
        open.stream()
                .filter(place ->
                        mayIdle(place) && !steering.contains(round.before().get(place)))
                .forEach(idle::add);
        open.removeAll(idle);
        if (open.size() > MOST_COUNTED_BYTES
                || open.stream()
                        .anyMatch(place ->
                                requireNonNull(round.before().get(place)).max() != 0xFF)) {
            return false;
        }
        List<Counter> shapes = new ArrayList<>();
        for (int low : open) {
            open.stream()
                    .filter(high -> high != low)
                    .forEach(high -> IntStream.of(0, -1)
                            .forEach(bias -> shapes.add(new Counter(List.of(low, high), bias, Expr.ZERO))));
        }

        open.forEach(place -> shapes.add(new Counter(List.of(place), 0, Expr.ZERO)));
        for (Counter shape : shapes) {
            if (open.containsAll(shape.places())) {
                withStep(shape).ifPresent(counter -> {
                    counters.add(counter);
                    counter.places().forEach(open::remove);
                });
            }
        }
        return open.isEmpty();
    }

    private Optional<Counter> withStep(Counter shape) {
        Expr word = shape.word(round.before()::get);
        Expr next = shape.word(round.after()::get);
        return Optional.of(shape.withStep(inTheMiddle().apply(next.sub(word)).and(shape.mask())))
                .filter(counter -> alwaysIs(next, counter.after(word, Expr.ONE)));
    }

    /** The T-states of so many rounds. One in which a low byte wraps may take more than the others. */
    private Optional<UnaryOperator<Expr>> cycles() {
        Expr usual = inTheMiddle().apply(round.cycles());
        if (alwaysIs(round.cycles(), usual)) {
            return Optional.of(usual::mul);
        }
        for (Counter counter : counters) {
            Optional<Expr> wraps = counter.wraps(counter.word(round.before()::get), Expr.ONE);
            Expr last = counter.part(Expr.of(counter.step().is(1) ? 0xFF : 0), 0);
            Expr extra = inTheMiddle()
                    .replace(requireNonNull(round.before().get(counter.places().get(0))), last)
                    .apply(round.cycles())
                    .sub(usual);
            if (wraps.filter(now -> alwaysIs(round.cycles(), usual.add(extra.mul(now))))
                    .isPresent()) {
                return Optional.of(rounds -> usual.mul(rounds)
                        .add(extra.mul(
                                counter.wraps(counter.word(this::first), rounds).orElseThrow())));
            }
        }
        return Optional.empty();
    }

    /** Values with which a loop is unlikely to end or to wrap. */
    private Substitution inTheMiddle() {
        Substitution values = new Substitution();
        round.before().values().forEach(variable -> values.replace(variable, Expr.of(MIDDLE & variable.max())));
        return values;
    }

    private boolean alwaysIs(Expr value, Expr claimed) {
        return world.paths().reach(round.goesOn().and(value.ne(claimed))) instanceof Answer.Never;
    }

    private Optional<Expr> rounds() {
        Expr here = state.guard.holds();
        List<Valuation> samples = world.paths().samples(here, SEEDS);
        return counters.stream()
                .flatMap(this::guesses)
                .distinct()
                .filter(rounds -> rounds.max() * round.steps() >= FEWEST_STEPS
                        && !samples.isEmpty()
                        && seemsRight(rounds, samples))
                .limit(MOST_GUESSES)
                .filter(rounds -> world.paths()
                                .reach(here.and(ROUND.lt(rounds))
                                        .and(at(ROUND).apply(round.goesOn()).not()))
                        instanceof Answer.Never)
                .findFirst();
    }

    /** The rounds until a counter comes to some limit, or just short of it, from above or from below. */
    private Stream<Expr> guesses(Counter counter) {
        Expr first = counter.word(this::first);
        Stream<Expr> limits = Stream.of(
                        Stream.of(Expr.of(-counter.bias() << Byte.SIZE)),
                        PAIRS.stream()
                                .filter(pair -> Collections.disjoint(
                                        pair, round.before().keySet()))
                                .map(pair -> first(pair.get(1)).shl(Byte.SIZE).or(first(pair.get(0)))),
                        limits())
                .flatMap(all -> all)
                .distinct()
                .limit(MOST_LIMITS);
        return limits.flatMap(limit -> Stream.of(0, -1)
                .flatMap(slack -> Stream.of(
                        first.sub(limit)
                                .add(slack)
                                .and(counter.mask())
                                .div(Expr.ZERO.sub(counter.step()).and(counter.mask())),
                        limit.sub(first).add(slack).and(counter.mask()).div(counter.step()))));
    }

    /** The values that the round compares with, and words of two such numbers. */
    private Stream<Expr> limits() {
        List<Expr> fixed = Walk.nodes(List.of(round.goesOn())).stream()
                .filter(node -> node instanceof Operation test
                        && Set.of(Operator.EQ, Operator.LT, Operator.SUB, Operator.ADD)
                                .contains(test.operator()))
                .flatMap(node -> node.operands().stream())
                .filter(each -> Collections.disjoint(
                        Walk.variables(List.of(each)), round.before().values()))
                .map(each -> each.min() < 0 ? Expr.ZERO.sub(each) : each)
                .distinct()
                .limit(MOST_LIMITS)
                .toList();
        return Stream.concat(
                fixed.stream(),
                fixed.stream()
                        .filter(each -> each.max() <= 0xFF)
                        .flatMap(high ->
                                fixed.stream().map(low -> high.shl(Byte.SIZE).add(low))));
    }

    private boolean seemsRight(Expr rounds, List<Valuation> samples) {
        Function<Expr, Expr> goesOn = count -> at(count).apply(round.goesOn());
        Expr before = rounds.not()
                .or(goesOn.apply(Expr.ZERO).and(goesOn.apply(rounds.shr(1))).and(goesOn.apply(rounds.add(-1))));
        Expr right = before.and(goesOn.apply(rounds)
                .and(goesOn.apply(rounds.add(1)))
                .and(goesOn.apply(rounds.add(2)))
                .not());
        return samples.stream().allMatch(sample -> sample.meets(right))
                && samples.stream().anyMatch(sample -> sample.meets(rounds));
    }

    private void advance(Expr rounds, Expr cycles) {
        Substitution now = at(rounds);
        Substitution last = at(rounds.add(-1));
        Set<Integer> counting =
                counters.stream().flatMap(counter -> counter.places().stream()).collect(Collectors.toSet());
        Map<Integer, Expr> values = new TreeMap<>();
        idle.forEach(place -> last.replace(
                requireNonNull(round.before().get(place)),
                world.unknowns()
                        .anything()
                        .and(requireNonNull(round.before().get(place)).max())));
        if (!idle.isEmpty()) {
            world.paths().loosen("the flags and R after the loop at " + world.cite(state.pc) + " were not followed");
        }
        round.before()
                .forEach((place, variable) -> values.put(
                        place,
                        counting.contains(place)
                                ? now.apply(variable)
                                : rounds.select(
                                        last.apply(requireNonNull(round.after().get(place))), first(place))));
        values.forEach((place, value) -> Round.put(state, place, value));
        state.elapsed = state.elapsed.plus(cycles);
    }

    /** The counters after so many rounds. */
    private Substitution at(Expr rounds) {
        Substitution values = new Substitution();
        for (Counter counter : counters) {
            Expr word = counter.after(counter.word(this::first), rounds);
            for (int i = 0; i < counter.places().size(); i++) {
                values.replace(
                        requireNonNull(round.before().get(counter.places().get(i))), counter.part(word, i));
            }
        }
        return values;
    }

    private Expr first(int place) {
        return Round.get(state, place, world);
    }

    private static boolean mayIdle(int place) {
        return place < Register.SLOTS && (Register.values()[place].isFlag() || place == Register.R.slot());
    }
}
