package org.z80check.emulator.machine;

import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;

/** What the hardware, or the caller, decides in a case. Each is garbage, so it is searched, shrunk and stored as garbage is. */
public enum Chance {
    /** The number of instructions after which the interrupt comes, from its lowest byte. With 0, none comes. */
    MOMENT("interrupt", 0xFF),
    MOMENT_MIDDLE("interrupt.middle", 0xFF),
    MOMENT_HIGH("interrupt.high", 0xFF),
    /** It chooses how many bits of that number count, so that short and long routines both get their share. */
    MOMENT_SCALE("interrupt.scale", 7),
    REFRESH("interrupt.r", 0xFF),
    LINE("screen.line", 153),
    /** Machine cycles into the line. */
    COLUMN("screen.cycle", 113),
    LINE_AFTER_INTERRUPT("interrupt.screen.line", 153),
    COLUMN_AFTER_INTERRUPT("interrupt.screen.cycle", 113),
    BANK("entry.bank", 0xFF),
    BANK_HIGH("entry.bank.high", 1);

    /** How many bytes an interrupt can leave on the stack. */
    public static final int MOST_PUSHED = 0x200;

    private static final int FIRST_PUSHED = Garbage.HARDWARE + 0x100;

    private final String label;
    private final int max;

    Chance(String label, int max) {
        this.label = label;
        this.max = max;
    }

    public static Optional<Chance> of(int key) {
        int index = key - Garbage.HARDWARE;
        return index >= 0 && index < values().length ? Optional.of(values()[index]) : Optional.empty();
    }

    /** The key of a byte that an interrupt leaves on the stack. */
    public static int pushed(int index) {
        return FIRST_PUSHED + Objects.checkIndex(index, MOST_PUSHED);
    }

    /** The name of one of these, or of a byte that is {@link #pushed}. */
    public static Optional<String> name(int key) {
        int index = key - FIRST_PUSHED;
        return index >= 0 && index < MOST_PUSHED
                ? Optional.of("interrupt.byte" + (index + 1))
                : of(key).map(each -> each.label);
    }

    public static OptionalInt key(String name) {
        return IntStream.range(Garbage.HARDWARE, FIRST_PUSHED + MOST_PUSHED)
                .filter(key -> name(key).equals(Optional.of(name)))
                .findFirst();
    }

    public int key() {
        return Garbage.HARDWARE + ordinal();
    }

    public int max() {
        return max;
    }

    public boolean isMoment() {
        return compareTo(MOMENT_SCALE) <= 0;
    }

    public Expr read(BlockBuilder code) {
        return below(code.read(Access.Kind.GARBAGE, Expr.of(key())), max + 1);
    }

    /** The remainder of a value, which folds away if its range is small enough. */
    public static Expr below(Expr value, long count) {
        return value.lt(Expr.of(count)).select(value, value.rem(Expr.of(count)));
    }
}
