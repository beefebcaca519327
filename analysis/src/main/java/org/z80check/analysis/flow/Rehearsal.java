package org.z80check.analysis.flow;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Bus;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Tape;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.proof.symbolic.Elapsed;
import org.z80check.proof.terms.Valuation;

/** Guesses a loop's {@link Stride}. It follows one pass with a variable in each counter, and then counts by what that gave. */
final class Rehearsal {
    private static final int MOST_PASSES = 0x10000;
    private static final int MOST_COUNTERS = 16;
    private static final int PASSES_PER_STEP = 32;

    /** Follows a pass aside, leaving no trace. It adds the conditions of the loop's own tests, and gives what comes round. */
    interface Stage {
        Optional<Strand> once(Strand strand, List<Expr> tests);
    }

    private final Run run;
    private final Mint mint;
    private final Strand strand;
    private final Set<Variable> candidates = new HashSet<>();
    private final Map<Variable, Integer> counters = new LinkedHashMap<>();

    private Rehearsal(Run run, Strand strand) {
        this.run = run;
        this.strand = strand;
        mint = run.mint();
    }

    /** The strand is at the loop's head, where it had {@code last} a pass ago. */
    static Optional<Stride> of(Run run, Strand strand, Holdings last, Stage stage) {
        return new Rehearsal(run, strand).guess(last, stage);
    }

    private Optional<Stride> guess(Holdings last, Stage stage) {
        Strand trial = strand.fork(Expr.ONE);
        trial.elapsed = Elapsed.NONE;
        trial.endless = false;
        IntList known = IntLists.immutable
                .of(strand.holdings.listed())
                .select(location -> mint.max(location) == 0xFF && mint.isCounted(strand.holdings.get(location)));
        IntList moved = known.reject(location -> strand.holdings.get(location).sameAs(last.get(location)));
        known.select(location ->
                        moved.contains(location) || lowHalf(location).stream().anyMatch(moved::contains))
                .each(location -> {
                    Variable counter = mint.counter();
                    candidates.add(counter);
                    counters.put(counter, location);
                    trial.holdings.set(location, counter);
                });
        List<Expr> tests = new ArrayList<>();
        return counters.isEmpty() || counters.size() > MOST_COUNTERS
                ? Optional.empty()
                : stage.once(trial, tests).flatMap(back -> count(back, tests));
    }

    private Optional<Stride> count(Strand back, List<Expr> tests) {
        while (counters.values().removeIf(location -> !isClosed(back.holdings.get(location)))) {
            run.seen().work++;
        }
        List<Variable> order = List.copyOf(counters.keySet());
        List<Expr> watched =
                tests.stream().flatMap(this::closedParts).distinct().toList();
        Substitution inSlots = new Substitution(variable -> counters.containsKey(variable)
                ? Variable.inSlot("counter", order.indexOf(variable), 0, 0xFF)
                : Expr.ZERO);
        List<Expr> results = Stream.concat(counters.values().stream().map(back.holdings::get), watched.stream())
                .toList();
        Tape tape = new Tape(IntStream.range(0, results.size())
                .mapToObj(i -> new Assignment(Variable.inSlot("next", i, 0, 0), inSlots.apply(results.get(i))))
                .toArray(Assignment[]::new));
        long[] slots = new long[results.size()];
        long[] scratch = new long[tape.length()];
        IntList locations = IntLists.mutable.withAll(counters.values());
        locations.forEachWithIndex(
                (location, i) -> slots[i] = new Valuation(Map.of(), 0).of(strand.holdings.get(location)));
        // Each row has the counters before a pass, and the tests in the pass before that.
        List<long[]> rows = new ArrayList<>(List.of(slots.clone()));
        while (!watched.isEmpty() && rows.size() <= MOST_PASSES) {
            tape.run(slots, scratch, Bus.NONE);
            if (rows.size() > 1
                    && !Arrays.equals(slots, order.size(), slots.length, rows.get(1), order.size(), slots.length)) {
                run.seen().work += rows.size() / PASSES_PER_STEP;
                return Optional.of(new Stride(
                        rows.size() - 1,
                        steps(back, rows),
                        back.endless ? OptionalLong.empty() : OptionalLong.of(back.elapsed.most())));
            }
            rows.add(slots.clone());
        }
        run.seen().work += rows.size() / PASSES_PER_STEP;
        return Optional.empty();
    }

    /** A byte that takes a carry from another moves as a word with it, even if these passes have no carry. */
    private ImmutableList<Stride.Step> steps(Strand back, List<long[]> rows) {
        IntList locations = IntLists.mutable.withAll(counters.values());
        MutableList<Stride.Step> steps = Lists.mutable.empty();
        locations.forEachWithIndex((location, i) -> {
            boolean carries = Walk.variables(List.of(back.holdings.get(location))).stream()
                    .anyMatch(each ->
                            lowHalf(location).stream().anyMatch(low -> Objects.equals(counters.get(each), low)));
            int low = carries ? locations.indexOf(lowHalf(location).orElseThrow()) : -1;
            OptionalInt word =
                    low < 0 ? OptionalInt.empty() : distance(rows, row -> (int) (row[i] << 24 | row[low] << 16), 16);
            word.ifPresentOrElse(
                    distance -> steps.add(new Stride.Step(location, lowHalf(location), distance)),
                    () -> distance(rows, row -> (int) row[i] << 24, 24)
                            .ifPresent(
                                    distance -> steps.add(new Stride.Step(location, OptionalInt.empty(), distance))));
        });
        return steps.toImmutable();
    }

    /** The step from each row to the next, if it is always the same. A value lies at the top of an int, so that it wraps. */
    private static OptionalInt distance(List<long[]> rows, ToIntFunction<long[]> value, int shift) {
        int step = value.applyAsInt(rows.get(1)) - value.applyAsInt(rows.get(0));
        return IntStream.range(1, rows.size())
                        .allMatch(i -> value.applyAsInt(rows.get(i)) - value.applyAsInt(rows.get(i - 1)) == step)
                ? OptionalInt.of(step >> shift)
                : OptionalInt.empty();
    }

    private static OptionalInt lowHalf(int location) {
        return Locations.isRegister(location) ? Locations.lowHalf(location) : OptionalInt.of(location - 1);
    }

    /** A search tests its count and its data at once. */
    private Stream<Expr> closedParts(Expr condition) {
        if (isClosed(condition)) {
            return Stream.of(condition).filter(each -> !each.isConstant());
        }
        return condition.operands().stream().allMatch(Expr::isCondition)
                ? condition.operands().stream().flatMap(this::closedParts)
                : Stream.empty();
    }

    private boolean isClosed(Expr value) {
        return Walk.variables(List.of(value)).stream()
                .allMatch(each -> counters.containsKey(each) || (mint.isCounted(each) && !candidates.contains(each)));
    }
}
