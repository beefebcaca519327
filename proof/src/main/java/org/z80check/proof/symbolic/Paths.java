package org.z80check.proof.symbolic;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.LongList;
import org.eclipse.collections.api.list.primitive.MutableLongList;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.machine.Event;
import org.z80check.kernel.problem.Breach;
import org.z80check.kernel.problem.RuleId;
import org.z80check.proof.decide.Decider;
import org.z80check.proof.terms.Answer;
import org.z80check.proof.terms.Valuation;

/** Asks the decider about paths, and keeps what the paths have shown. */
final class Paths {
    private static final int VALUES_BEFORE_SAMPLING = 8;

    private static final int LARGEST_SAMPLED = 2000;
    private static final int DEEPEST_SLICED = 600;
    /** There will be no proof, and a few values are enough to find a fault. */
    private static final int VALUES_AFTER_A_GAP = 4;

    private static final int MOST_LOOSE_READS = 32;

    private final Decider decider;
    private final Expr admits;
    private final MutableList<Breach> breaches = Lists.mutable.empty();
    private @Nullable String gap;
    private long addressesTried;
    private final MutableList<String> loose = Lists.mutable.empty();

    Paths(Decider decider, Expr admits) {
        this.decider = decider;
        this.admits = admits;
    }

    /** The values that an expression can take, in rising order, and whether those are all. */
    record Values(LongList found, boolean complete) {}

    Answer reach(Expr condition) {
        return decider.solve(admits.and(condition));
    }

    /** Some cases that meet a condition. */
    List<Valuation> samples(Expr condition, int seeds) {
        return Stream.concat(
                        Stream.of(reach(condition))
                                .flatMap(answer -> answer instanceof Answer.Example example
                                        ? Stream.of(example.values())
                                        : Stream.empty()),
                        IntStream.rangeClosed(1, seeds)
                                .mapToObj(seed -> new Valuation(Map.of(), seed))
                                .filter(sample -> sample.meets(admits.and(condition))))
                .toList();
    }

    /** For a trial run, which leaves nothing here. */
    Paths apart() {
        return new Paths(decider, admits);
    }

    void lengthen(Expr guard) {
        decider.lengthen(admits.and(guard));
    }

    /** It gives up at {@code most} values, or after one that is {@code hopeless}. */
    Values values(Expr where, Expr value, int most, LongPredicate hopeless) {
        MutableLongList found = LongLists.mutable.empty();
        Expr rest = where;
        Answer answer = reach(rest);
        while (answer instanceof Answer.Example example
                && found.size() < (gap == null ? most : VALUES_AFTER_A_GAP)
                && !(found.notEmpty() && hopeless.test(found.getLast()))) {
            if (found.size() == VALUES_BEFORE_SAMPLING && hasMoreValues(where, value, most)) {
                break;
            }
            found.add(example.values().of(value));
            rest = rest.and(value.eq(found.getLast()).not());
            answer = reach(rest);
        }
        return new Values(found.toSortedList(), answer instanceof Answer.Never);
    }

    /** The same, with no question to the decider, if it is made of one byte that no condition ties to another. */
    Optional<long[]> valuesOfOneByte(Expr where, Expr value) {
        Set<Variable> own = Walk.variables(List.of(value));
        if (own.size() != 1
                || own.iterator().next().range().size() > 0x100
                || gap != null
                || where.depth() > DEEPEST_SLICED) {
            return Optional.empty();
        }
        Variable only = own.iterator().next();
        Expr about = Expr.all(Walk.conjuncts(admits.and(where)).stream()
                .filter(each -> Walk.variables(List.of(each)).contains(only))
                .toList());
        return !own.containsAll(Walk.variables(List.of(about)))
                ? Optional.empty()
                : Optional.of(LongStream.rangeClosed(only.min(), only.max())
                        .mapToObj(each -> new Valuation(Map.of(only, each), 0))
                        .filter(each -> each.meets(about))
                        .mapToLong(each -> each.of(value))
                        .distinct()
                        .sorted()
                        .toArray());
    }

    /** Random values show that there are too many far sooner than asking for each. */
    private boolean hasMoreValues(Expr where, Expr value, int most) {
        Expr condition = admits.and(where);
        return Walk.nodes(List.of(condition, value)).size() <= LARGEST_SAMPLED
                && LongStream.rangeClosed(1, 2L * most)
                                .mapToObj(seed -> new Valuation(Map.of(), seed))
                                .filter(values -> values.meets(condition))
                                .mapToLong(values -> values.of(value))
                                .distinct()
                                .count()
                        > most;
    }

    /** Notes that an access has been followed to each of so many addresses. */
    void tried(int addresses) {
        addressesTried += addresses > 1 ? addresses : 0;
    }

    long addressesTried() {
        return addressesTried;
    }

    Expr admits() {
        return admits;
    }

    void violate(Breach breach) {
        if (!breach.when().is(0)) {
            breaches.add(breach);
        }
    }

    /** Notes that the cases that meet a condition have not been followed exactly, unless there are none. */
    void abandon(Expr when, String reason) {
        if (gap == null && !(reach(when) instanceof Answer.Never)) {
            gap = reason;
        }
    }

    /** Notes that a value has been taken to be any, and says whether it has been only a few. */
    boolean loosen(String reason) {
        loose.add(reason);
        return loose.size() <= MOST_LOOSE_READS;
    }

    Optional<String> looseness() {
        return loose.getFirstOptional();
    }

    void abandonAll(String reason) {
        gap = gap == null ? reason : gap;
    }

    /** Those at a return come last, as they do when a case is run. */
    Map<RuleId, Expr> violations() {
        return Breach.reported(breaches.toSortedListBy(
                each -> each.trip().filter(trip -> trip.event() == Event.RETURN).isPresent()));
    }

    Optional<String> gap() {
        return Optional.ofNullable(gap);
    }
}
