package org.z80check.proof.decide;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.z80check.base.Stop;
import org.z80check.base.Threads;
import org.z80check.emulator.compile.Formula;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Range;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.proof.terms.Support;
import org.z80check.proof.terms.Valuation;

/** Evaluates a condition and a measure for every value of the bits that they depend on, as compiled code. */
final class Enumeration {
    private static final int LARGEST_CHUNK = 1 << 15;

    /** This many take a moment even where the formula is too large to compile. */
    private static final int OPERATIONS_PER_CHUNK = 1 << 25;

    private static final MemoryMap NO_MEMORY = new MemoryMap.Builder().build();
    private static final int HOLDS = Register.SLOTS;
    private static final int MEASURE = HOLDS + 1;
    private static final int FIRST_VARIABLE = HOLDS + 2;

    /** A combination that meets the condition, and its measure. */
    private record Point(long index, long measure) {}

    private final Support support;
    private final int chunk;
    private final Variable[] variables;
    private final long[] counts;
    private final long[] masks;
    private final Formula formula;
    private final AtomicLong nextChunk = new AtomicLong();
    private volatile @Nullable Point least;
    private @Nullable Point greatest;
    private volatile boolean stopped;

    Enumeration(Support support, Expr condition, Expr measure) {
        this.support = support;
        chunk = Math.max(1, Math.min(LARGEST_CHUNK, OPERATIONS_PER_CHUNK / support.nodeCount()));
        variables = support.variables().toArray(new Variable[0]);
        counts = Arrays.stream(variables).mapToLong(support::count).toArray();
        masks = Arrays.stream(variables).mapToLong(support::mask).toArray();
        Substitution inSlots = new Substitution(unused -> Expr.of(Math.max(unused.min(), Math.min(unused.max(), 0))));
        for (int i = 0; i < variables.length; i++) {
            inSlots.replace(
                    variables[i], Variable.inSlot("v" + i, FIRST_VARIABLE + i, variables[i].min(), variables[i].max()));
        }
        formula = new Formula(List.of(
                new Assignment(Variable.inSlot("holds", HOLDS, 0, 1), inSlots.apply(condition.isTrue())),
                new Assignment(
                        Variable.inSlot("measure", MEASURE, -Range.LIMIT, Range.LIMIT), inSlots.apply(measure))));
    }

    /** It gives nothing if the condition never holds. Of equal measures, the first counts. With {@code firstOnly}, the
     * measure must be constant. */
    Optional<Decider.Extremes> run(boolean firstOnly, int threads, Stop stop) {
        Threads.together(Math.min(threads, 1 + support.size() / (8L * chunk)), () -> work(firstOnly, stop));
        return Optional.ofNullable(least)
                .map(found -> new Decider.Extremes(valuation(found), valuation(requireNonNull(greatest))));
    }

    /** How many combinations come after the one that has been found. */
    long left() {
        Point found = least;
        return found == null ? 0 : support.size() - found.index() - 1;
    }

    /** Whether it was stopped with combinations left. */
    boolean wasStopped() {
        return stopped;
    }

    private void work(boolean firstOnly, Stop stop) {
        Machine machine = new Machine(NO_MEMORY, FIRST_VARIABLE + variables.length);
        long size = support.size();
        while (!firstOnly || least == null) {
            long start = nextChunk.getAndAdd(chunk);
            if (start >= size) {
                return;
            }
            if (stop.isDue()) {
                stopped = true;
                return;
            }
            scan(machine, start, Math.min(size, start + chunk), firstOnly);
        }
    }

    private void scan(Machine machine, long start, long end, boolean firstOnly) {
        long[] slots = machine.slots();
        System.arraycopy(values(start), 0, slots, FIRST_VARIABLE, variables.length);
        Point low = null;
        Point high = null;
        for (long index = start; index < end && (low == null || !firstOnly); index++) {
            formula.evaluate(machine);
            if (slots[HOLDS] != 0) {
                low = low == null || slots[MEASURE] < low.measure() ? new Point(index, slots[MEASURE]) : low;
                high = high == null || slots[MEASURE] > high.measure() ? new Point(index, slots[MEASURE]) : high;
            }
            advance(slots);
        }
        if (low != null && high != null) {
            merge(low, high);
        }
    }

    private void advance(long[] slots) {
        for (int i = 0; i < variables.length; i++) {
            long value = slots[FIRST_VARIABLE + i];
            long next = masks[i] != -1
                    ? (value - masks[i]) & masks[i]
                    : value == variables[i].max() ? variables[i].min() : value + 1;
            slots[FIRST_VARIABLE + i] = next;
            if (next > value) {
                return;
            }
        }
    }

    private synchronized void merge(Point low, Point high) {
        Comparator<Point> byMeasure = Comparator.comparingLong(Point::measure);
        greatest = first(byMeasure.reversed(), greatest, high);
        least = first(byMeasure, least, low);
    }

    private static Point first(Comparator<Point> order, @Nullable Point known, Point other) {
        return known != null && order.thenComparingLong(Point::index).compare(known, other) <= 0 ? known : other;
    }

    private long[] values(long index) {
        long[] values = new long[variables.length];
        long rest = index;
        for (int i = 0; i < variables.length; i++) {
            long digit = rest % counts[i];
            rest /= counts[i];
            values[i] = masks[i] == -1 ? variables[i].min() + digit : spread(digit, masks[i]);
        }
        return values;
    }

    /** Deals the low bits of {@code digit} out to the set bits of {@code mask}. */
    private static long spread(long digit, long mask) {
        long value = 0;
        long rest = digit;
        for (long open = mask; open != 0; open &= open - 1, rest >>= 1) {
            value |= (rest & 1) * Long.lowestOneBit(open);
        }
        return value;
    }

    private Valuation valuation(Point point) {
        long[] values = values(point.index());
        Map<Variable, Long> listed = new HashMap<>();
        for (int i = 0; i < variables.length; i++) {
            listed.put(variables[i], values[i]);
        }
        return new Valuation(listed, 0);
    }
}
