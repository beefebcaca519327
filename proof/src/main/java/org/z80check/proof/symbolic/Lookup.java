package org.z80check.proof.symbolic;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.primitive.IntList;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Bus;
import org.z80check.emulator.ir.Cuts;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Operator;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Tape;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;

/**
 * An address as a table over a few narrow values that determine it. Choosing by those values, and not by the address,
 * gives the same expressions in every layout, so one answer from the solver serves them all.
 */
public record Lookup(List<Expr> keys, List<long[]> values, IntList addresses) {
    private static final int MOST_ENTRIES = 4096;
    private static final int MOST_EXPANSIONS = 160;
    private static final int MOST_TABLE_EXPANSIONS = 1000;
    private static final int MOST_TABLE_KEYS = 4;
    private static final int MOST_TABLE_ROWS = 1024;

    /** For an address that is known to take only these values, in rising order. */
    static Lookup listed(Expr address, long[] possible) {
        IntList addresses = IntLists.immutable.withAll(Arrays.stream(possible).mapToInt(value -> (int) value));
        return new Lookup(List.of(address), List.of(possible), addresses);
    }

    static Optional<Lookup> of(Expr address) {
        return of(address, unused -> null);
    }

    /** {@code known} gives the values that a node can take here, in rising order, if those are fewer than its range has. */
    public static Optional<Lookup> of(Expr address, Function<Expr, long @Nullable []> known) {
        if (address.isConstant()) {
            return Optional.of(new Lookup(List.of(), List.of(), IntLists.immutable.of((int) address.min())));
        }
        return of(address, known, MOST_ENTRIES);
    }

    private static Optional<Lookup> of(Expr address, Function<Expr, long @Nullable []> known, double most) {
        List<Expr> keys = narrowestCut(address, known);
        return combinations(keys, known) > most ? Optional.empty() : Optional.of(over(keys, address, known));
    }

    static Optional<Lookup> ofAtMost(Expr address, double entries) {
        return of(address, unused -> null, entries);
    }

    /**
     * The one with the fewest addresses. The two bytes of a word from a table have few values each, but only its index
     * says which go together.
     */
    public static Optional<Lookup> tightest(Expr address, Function<Expr, long @Nullable []> known) {
        Optional<Lookup> narrowest = of(address, known);
        if (narrowest
                        .filter(found -> found.keys.stream().noneMatch(Lookup::isChoice))
                        .isPresent()
                || Walk.nodes(List.of(address)).stream().noneMatch(Lookup::isChoice)) {
            return narrowest;
        }
        List<Expr> deepest = new ArrayList<>();
        Cuts.each(address, MOST_TABLE_EXPANSIONS, cut -> {
            if (cut.size() <= MOST_TABLE_KEYS && combinations(cut, known) <= MOST_TABLE_ROWS) {
                deepest.clear();
                deepest.addAll(cut);
            }
        });
        return Stream.concat(
                        narrowest.stream(),
                        Stream.of(deepest).filter(keys -> !keys.isEmpty()).map(keys -> over(keys, address, known)))
                .min(Comparator.comparingInt(found -> found.addresses.toSet().size()));
    }

    private static boolean isChoice(Expr node) {
        return node instanceof Operation choice && choice.operator() == Operator.SELECT;
    }

    private static Lookup over(List<Expr> keys, Expr address, Function<Expr, long @Nullable []> known) {

        List<long[]> values = keys.stream()
                .map(key -> Objects.requireNonNullElseGet(known.apply(key), () -> valuesOf(key)))
                .toList();
        Substitution inSlots = new Substitution();
        for (int i = 0; i < keys.size(); i++) {
            Expr key = keys.get(i);
            Variable slot = Variable.inSlot("key" + i, i + 1, key.min(), key.max());
            inSlots.replace(key, slot.and(key.range().ones()));
        }
        Tape tape = new Tape(new Assignment(Variable.inSlot("address", 0, 0, 0xFFFF), inSlots.apply(address)));
        long[] slots = new long[keys.size() + 1];
        long[] scratch = new long[tape.length()];
        int[] addresses = new int[values.stream().mapToInt(each -> each.length).reduce(1, (a, b) -> a * b)];
        for (int entry = 0; entry < addresses.length; entry++) {
            for (int i = keys.size() - 1, rest = entry; i >= 0; rest /= values.get(i--).length) {
                slots[i + 1] = values.get(i)[rest % values.get(i).length];
            }
            tape.run(slots, scratch, Bus.NONE);
            addresses[entry] = (int) slots[0];
        }
        return new Lookup(keys, values, IntLists.immutable.of(addresses));
    }

    /** Whether some addresses step evenly, as an index into a table does. A choice between pointers does not. */
    public static boolean isIndexed(IntList addresses) {
        int[] sorted = addresses.toSet().toSortedArray();
        int step = sorted.length < 3 ? 0 : sorted[1] - sorted[0];
        long even = IntStream.range(1, sorted.length)
                .filter(i -> sorted[i] - sorted[i - 1] == step)
                .count();
        return step > 0 && even >= Math.max(2, sorted.length * 3L / 4) && (step <= 4 || sorted.length >= 16);
    }

    /** The value that {@code at} gives for whichever address it is. */
    public Expr map(IntFunction<Expr> at) {
        return keys.isEmpty() ? at.apply(addresses.get(0)) : choose(0, 0, values.get(0).length, 0, at);
    }

    /** Each address, and when it is the one. */
    Map<Integer, Expr> conditions() {
        Map<Integer, Expr> conditions = new LinkedHashMap<>();
        for (int entry = 0; entry < addresses.size(); entry++) {
            Expr chosen = Expr.ONE;
            for (int i = keys.size() - 1, rest = entry; i >= 0; rest /= values.get(i--).length) {
                chosen = chosen.and(keys.get(i).eq(values.get(i)[rest % values.get(i).length]));
            }
            conditions.merge(addresses.get(entry), chosen, Expr::or);
        }
        return conditions;
    }

    private Expr choose(int key, int from, int to, int outer, IntFunction<Expr> at) {
        if (to - from > 1) {
            int middle = (from + to) / 2;
            return keys.get(key)
                    .lt(Expr.of(values.get(key)[middle]))
                    .select(choose(key, from, middle, outer, at), choose(key, middle, to, outer, at));
        }
        int entry = outer * values.get(key).length + from;
        return key + 1 == keys.size()
                ? at.apply(addresses.get(entry))
                : choose(key + 1, 0, values.get(key + 1).length, entry, at);
    }

    /** Of cuts that are equally narrow, the one nearest the inputs has the fewest addresses built into it. */
    private static List<Expr> narrowestCut(Expr address, Function<Expr, long @Nullable []> known) {
        List<Expr> best = new ArrayList<>(List.of(address));
        Cuts.each(address, MOST_EXPANSIONS, cut -> {
            if (combinations(cut, known) <= combinations(best, known)) {
                best.clear();
                best.addAll(cut);
            }
        });
        return best;
    }

    private static double combinations(Collection<Expr> keys, Function<Expr, long @Nullable []> known) {
        double product = 1;
        for (Expr key : keys) {
            long[] values = known.apply(key);
            product *= values != null
                    ? values.length
                    : Math.min(
                            (double) key.range().size(),
                            Math.scalb(1.0, Long.bitCount(key.range().ones())));
        }
        return product;
    }

    private static long[] valuesOf(Expr key) {
        long ones = key.range().ones();
        if (key.range().size() <= MOST_ENTRIES) {
            return LongStream.rangeClosed(key.min(), key.max())
                    .filter(value -> (value & ~ones) == 0)
                    .toArray();
        }
        return LongStream.iterate(0, value -> (value - ones) & ones)
                .limit(1L << Long.bitCount(ones))
                .filter(value -> value >= key.min() && value <= key.max())
                .toArray();
    }
}
