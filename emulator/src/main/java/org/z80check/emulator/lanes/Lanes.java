package org.z80check.emulator.lanes;

import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;

/** Runs a {@link Circuit} on one thread. A lane is one case, and a set of lanes is a column of bits. */
public final class Lanes {

    private static final Gate[] GATES = Gate.values();

    /** A longer column gains nothing, and a shorter one spends its time on starting loops. */
    private static final int MOST_WORDS = 256;

    private static final int FEWEST_WORDS = 16;

    /** For all the columns together: a megabyte, which a core's own cache holds. */
    private static final int WORDS_IN_CACHE = 1 << 17;

    /** Gives one bit of a variable in every lane. */
    public interface Filler {
        void fill(Variable variable, int bit, long[] column);
    }

    private final Circuit circuit;
    private final long[][] columns;
    private final int words;

    /** {@code count} is a multiple of 64. */
    public Lanes(Circuit circuit, int count) {
        this.circuit = circuit;
        words = count / Long.SIZE;
        columns = new long[circuit.columns()][words];
    }

    /** How many lanes are best where so many columns are needed. It is a power of two. */
    public static int countFor(int columns) {
        return Long.SIZE
                * Math.max(FEWEST_WORDS, Math.min(MOST_WORDS, Integer.highestOneBit(WORDS_IN_CACHE / columns)));
    }

    /** The columns of the sources are as the filler last left them. */
    public void run(Filler filler) {
        for (Circuit.Source source : circuit.sources()) {
            filler.fill(source.variable(), source.bit(), columns[source.column()]);
        }
        int[] steps = circuit.steps();
        for (int at = 0; at < steps.length; at += Circuit.STEP) {
            int a = steps[at + 2];
            int b = steps[at + 3];
            int c = steps[at + 4];
            GATES[steps[at]].apply(
                    columns[steps[at + 1]],
                    columns[a >> 1],
                    columns[b >> 1],
                    columns[c >> 1],
                    -(a & 1),
                    -(b & 1),
                    -(c & 1));
        }
    }

    /** An output's value in one lane. */
    public long value(Expr output, int lane) {
        int[] bits = circuit.columns(output);
        long value = 0;
        for (int i = 0; i < bits.length; i++) {
            value |= (columns[bits[i]][lane >> 6] >>> lane & 1) << i;
        }
        return value << -bits.length >> -bits.length;
    }

    /** The lanes in which an output holds that is 0 or 1. */
    public LaneSet where(Expr condition) {
        return new LaneSet(columns[circuit.columns(condition)[0]]);
    }

    /** The total of an output over some lanes. It must not be negative. */
    public long sum(Expr output, LaneSet among) {
        int[] bits = circuit.columns(output);
        long sum = 0;
        for (int i = 0; i < bits.length; i++) {
            sum += bits[i] == 0 ? 0 : (long) among.countWith(new LaneSet(columns[bits[i]])) << i;
        }
        return sum;
    }

    /** The first of some lanes in which an output is greatest, or else least. It is -1 if there are none. */
    public int extreme(Expr output, LaneSet among, boolean greatest) {
        int[] bits = circuit.columns(output);
        LaneSet best = among.copy();
        for (int i = bits.length - 1; i >= 0; i--) {
            if (bits[i] != 0) {
                best.prefer(new LaneSet(columns[bits[i]]), greatest != (i == bits.length - 1));
            }
        }
        return best.next(0);
    }

    public int count() {
        return words * Long.SIZE;
    }
}
