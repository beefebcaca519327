package org.z80check.fuzz;

import java.util.Arrays;
import java.util.stream.LongStream;
import org.eclipse.collections.api.LongIterable;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.factory.primitive.LongSets;
import org.eclipse.collections.api.set.primitive.MutableLongSet;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Bus;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Range;
import org.z80check.emulator.ir.Tape;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Register;
import org.z80check.kernel.problem.InputField;
import org.z80check.kernel.problem.Scalar;

/** The values that one input may take, as far as its type and the requirements on it alone tell. */
public final class Domain {
    private static final int LARGEST_LISTED = 1 << 16;
    private static final int LARGEST_TABLED = 128;

    private final InputField field;
    private final long min;
    private final long max;
    private final long @Nullable [] listed;
    private final long[] edges;

    /** {@code landmarks} are constants that the model mentions. */
    Domain(InputField field, Expr allowed, LongIterable landmarks) {
        this.field = field;
        Variable variable = field.entry();
        long[] values = allowed.is(1) || variable.range().size() > LARGEST_LISTED ? null : list(variable, allowed);
        boolean some = values != null && values.length > 0;
        min = values != null && some ? values[0] : variable.min();
        max = values != null && some ? values[values.length - 1] : variable.max();
        listed = values != null && some && values.length < max - min + 1 ? values : null;
        MutableLongSet near = LongSets.mutable.of(min, min + 1, max - 1, max, field.typical());
        LongLists.mutable
                .of(0, 0x10, 0x80, -0x80, 0x100, 0x8000, 0x10000, 0x80000000L)
                .withAll(landmarks)
                .each(landmark -> near.addAll(landmark - 1, landmark, landmark + 1));
        edges = near.select(this::contains).toSortedArray();
    }

    public InputField field() {
        return field;
    }

    public int slot() {
        return field.entry().slot();
    }

    public long size() {
        return listed == null ? max - min + 1 : listed.length;
    }

    /** Its values in order, from index 0 to below {@link #size}. */
    public long value(long index) {
        return listed == null ? min + index : listed[(int) index];
    }

    /** How many {@link #candidate}s there are. Where a list would take too many gates, some of them are none of its values. */
    public long candidates() {
        return isTabled() ? size() : max - min + 1;
    }

    /** For an index from 0 to below {@link #candidates}. */
    public Expr candidate(Expr index) {
        return isTabled() ? among(index, 0, Range.bitsFor(size())) : index.add(min);
    }

    private boolean isTabled() {
        return listed != null && listed.length <= LARGEST_TABLED;
    }

    private Expr among(Expr index, long first, int bits) {
        return bits == 0
                ? Expr.of(value(Math.min(first, size() - 1)))
                : index.bit(bits - 1)
                        .select(among(index, first + (1L << (bits - 1)), bits - 1), among(index, first, bits - 1));
    }

    public boolean contains(long value) {
        return value >= min && value <= max && (listed == null || Arrays.binarySearch(listed, value) >= 0);
    }

    /** The value that shrinking moves toward. */
    public long simplest() {
        return nearest(field.typical());
    }

    public long nearest(long value) {
        long within = Math.max(min, Math.min(max, value));
        int index = listed == null ? 0 : Arrays.binarySearch(listed, within);
        return listed == null || index >= 0 ? within : listed[-index - 1];
    }

    /** Values where arithmetic tends to go wrong. */
    public long[] edges() {
        return edges;
    }

    /** Each value alike, except that a {@code bool} is false half the time. */
    public long draw(Dice dice) {
        return isWideBool() && dice.below(2) == 0 ? 0 : value(dice.below(size()));
    }

    /** How many random bits give a value with no more ado, or -1. */
    int plainBits() {
        return listed == null && Long.bitCount(size()) == 1 && !isWideBool() ? Long.numberOfTrailingZeros(size()) : -1;
    }

    /** Such an input is false half the time. */
    public boolean isWideBool() {
        return field.type() == Scalar.BOOL && size() > 2 && contains(0);
    }

    private static long[] list(Variable variable, Expr allowed) {
        Tape tape = new Tape(new Assignment(Register.TAKEN.variable(), allowed.isTrue()));
        long[] slots = new long[variable.slot() + 1];
        long[] scratch = new long[tape.length()];
        return LongStream.rangeClosed(variable.min(), variable.max())
                .filter(value -> {
                    slots[variable.slot()] = value;
                    tape.run(slots, scratch, Bus.NONE);
                    return slots[Register.TAKEN.slot()] != 0;
                })
                .toArray();
    }
}
