package org.z80check.emulator.lanes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.api.list.primitive.LongList;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Range;
import org.z80check.emulator.ir.Variable;

/** Counts through every combination of some digits, of which the first changes fastest: across the lanes, and then from round to round. */
public final class Odometer {

    private static final int BITS_IN_A_WORD = 6;

    /** Its {@code laneBits} lowest bits are those of the lane's number from {@code firstLaneBit} on. The rest changes every {@code period} rounds. */
    private record Digit(Variable variable, long count, int firstLaneBit, int laneBits, long period) {

        long radix() {
            return ((count - 1) >> laneBits) + 1;
        }
    }

    private final Map<Variable, Digit> digits = new LinkedHashMap<>();
    private final List<Expr> values = new ArrayList<>();
    private int laneBits;
    private long rounds = 1;

    /** {@code counts} says how many values each digit has. {@code mostLanes} is a power of two. */
    public Odometer(LongList counts, int mostLanes) {
        counts.each(count -> {
            int bits = Range.bitsFor(count);
            Variable raw = add(count, bits, Math.min(bits, Integer.numberOfTrailingZeros(mostLanes) - laneBits));
            values.add(Long.bitCount(count) == 1 ? raw : raw.least(Expr.of(count - 1)));
        });
        int spare = Math.max(0, BITS_IN_A_WORD - laneBits);
        add(1, spare, spare);
    }

    /** A digit's value, over variables that {@link #filler} gives. */
    public Expr digit(int index) {
        return values.get(index);
    }

    /** It is false in a lane that repeats an earlier one. */
    public Expr isNew() {
        return Expr.all(digits.values().stream()
                .map(each -> each.variable().lt(Expr.of(each.count())))
                .toList());
    }

    public int lanes() {
        return 1 << laneBits;
    }

    public long rounds() {
        return rounds;
    }

    /** Unless they are {@code fresh}, the lanes have been filled for some round before. Variables that are no digits go to {@code others}. */
    public Lanes.Filler filler(long round, boolean fresh, Lanes.Filler others) {
        return (variable, bit, column) -> {
            Digit digit = digits.get(variable);
            if (digit == null) {
                others.fill(variable, bit, column);
                return;
            }
            int laneBit = digit.firstLaneBit() + bit;
            if (bit >= digit.laneBits()) {
                long all = -((round / digit.period() % digit.radix()) >> (bit - digit.laneBits()) & 1);
                if (column[0] != all) {
                    Arrays.fill(column, all);
                }
            } else if (fresh && laneBit >= BITS_IN_A_WORD) {
                Arrays.setAll(column, word -> -(word >> (laneBit - BITS_IN_A_WORD) & 1));
            } else if (fresh) {
                // Such a quotient repeats so many ones and as many zeros.
                Arrays.fill(column, ~Long.divideUnsigned(-1, (1L << (1 << laneBit)) + 1));
            }
        };
    }

    private Variable add(long count, int bits, int inLanes) {
        Digit digit = new Digit(
                Variable.free("digit " + digits.size(), 0, (1L << bits) - 1), count, laneBits, inLanes, rounds);
        digits.put(digit.variable(), digit);
        laneBits += inLanes;
        rounds *= digit.radix();
        return digit.variable();
    }
}
