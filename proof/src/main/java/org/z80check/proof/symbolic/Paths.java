package org.z80check.proof.symbolic;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.LongList;
import org.eclipse.collections.api.list.primitive.MutableLongList;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Walk;
import org.z80check.proof.decide.Answer;
import org.z80check.proof.decide.Decider;
import org.z80check.proof.decide.Valuation;
import org.z80check.spec.binding.RuleId;

/** Asks the decider about paths, and keeps what the paths have shown. */
final class Paths {
    private static final int VALUES_BEFORE_SAMPLING = 8;

    private static final int LARGEST_SAMPLED = 2000;
    /** There will be no proof, and a few values are enough to find a fault. */
    private static final int VALUES_AFTER_A_GAP = 4;

    private final Decider decider;
    private final Expr admits;
    private final Map<RuleId, MutableList<Expr>> violations = new LinkedHashMap<>();
    private @Nullable String gap;

    Paths(Decider decider, Expr admits) {
        this.decider = decider;
        this.admits = admits;
    }

    /** The values that an expression can take, in rising order, and whether those are all. */
    record Values(LongList found, boolean complete) {}

    Answer reach(Expr condition) {
        return decider.solve(admits.and(condition));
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

    void violate(RuleId rule, Expr when) {
        if (!when.is(0)) {
            violations.computeIfAbsent(rule, unused -> Lists.mutable.empty()).add(when);
        }
    }

    /** Notes that the cases that meet a condition have not been followed exactly, unless there are none. */
    void abandon(Expr when, String reason) {
        if (gap == null && !(reach(when) instanceof Answer.Never)) {
            gap = reason;
        }
    }

    void abandonAll(String reason) {
        gap = gap == null ? reason : gap;
    }

    Map<RuleId, Expr> violations() {
        Map<RuleId, Expr> all = new LinkedHashMap<>();
        violations.forEach((rule, conditions) -> all.put(rule, Expr.any(conditions.distinct())));
        return all;
    }

    Optional<String> gap() {
        return Optional.ofNullable(gap);
    }
}
