package org.z80check.toolchain.link;

import java.util.OptionalInt;
import org.eclipse.collections.api.map.primitive.ImmutableIntIntMap;
import org.z80check.base.InputException;
import org.z80check.toolchain.syntax.Snippet;

/** Bytes that a value fills, and the values that fit them. */
public sealed interface AsmField {
    default int size() {
        return 1;
    }

    /** The bytes, lowest first, as one number. */
    long encode(long value, Snippet source);

    /** The address that a value in this field may stand for. */
    default OptionalInt namedAddress(long value) {
        if (this instanceof HighPage) {
            return OptionalInt.of(0xFF00 | (int) (value & 0xFF));
        }
        return size() == 2 && value == (char) value ? OptionalInt.of((int) value) : OptionalInt.empty();
    }

    private static InputException outOfRange(long value, Snippet source, String problem, String advice) {
        return source.error(source.quoted() + " comes to " + value + ", " + problem, advice);
    }

    /** A number of {@code size} bytes, with or without a sign. One that {@code truncates} takes any value. */
    record Plain(int size, boolean truncates) implements AsmField {
        @Override
        public long encode(long value, Snippet source) {
            long range = 1L << (Byte.SIZE * size);
            if (!truncates && (value < -range || value >= range)) {
                throw outOfRange(
                        value,
                        source,
                        "which does not fit " + (size == 1 ? "a byte" : size + " bytes"),
                        "If its lower bits are meant, mask it with `&`, or name an assembler that does so with --dialect.");
            }
            return value;
        }
    }

    /** A word with its high byte first. */
    record SwappedWord(boolean truncates) implements AsmField {
        @Override
        public int size() {
            return 2;
        }

        @Override
        public long encode(long value, Snippet source) {
            return Character.reverseBytes((char) new Plain(2, truncates).encode(value, source));
        }
    }

    /** An offset from IX, IY or SP. One that {@code truncates} may also be written without a sign. */
    record Offset(boolean truncates) implements AsmField {

        @Override
        public long encode(long value, Snippet source) {
            long signed = value == (char) value ? (short) value : value;
            if (signed < Byte.MIN_VALUE || signed > (truncates ? 0xFF : Byte.MAX_VALUE)) {
                throw outOfRange(
                        value,
                        source,
                        "but an offset must be in -128..127",
                        "If it is a name that the source does not define, give it a value in the contract.");
            }
            return value;
        }
    }

    /** The distance of a relative jump. */
    record JumpDistance() implements AsmField {

        @Override
        public long encode(long value, Snippet source) {
            if ((short) value != (byte) value) {
                throw source.error(
                        source.quoted() + " is " + (short) value + " bytes away, but a relative jump reaches -128..127",
                        "Use `jp`.");
            }
            return value;
        }
    }

    /** An address in the SM83's top page, or its low byte. */
    record HighPage() implements AsmField {

        @Override
        public long encode(long value, Snippet source) {
            if (value >> Byte.SIZE != 0 && value >> Byte.SIZE != 0xFF) {
                throw outOfRange(
                        value,
                        source,
                        "but `ldh` reaches only $FF00..$FFFF",
                        "If it is a variable that the source does not define, place it there in the contract.");
            }
            return value;
        }
    }

    /** An opcode that a bit number, a restart address or an interrupt mode selects. */
    record Opcode(ImmutableIntIntMap byValue) implements AsmField {

        @Override
        public long encode(long value, Snippet source) {
            if (value != (int) value || !byValue.containsKey((int) value)) {
                String choices = byValue.keySet().toSortedList().makeString(", ");
                throw outOfRange(value, source, "but must be one of " + choices, "");
            }
            return byValue.get((int) value);
        }
    }
}
