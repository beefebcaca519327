package org.z80check.emulator.lanes;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.z80check.emulator.ir.Range;

/** A number as wires, from its lowest bit, in two's complement. All higher bits are the same as the last. */
final class Wires {

    private final int[] bits;

    private Wires(int[] bits) {
        this.bits = bits;
    }

    /** The wires are asked for in rising order. */
    static Wires of(int width, IntUnaryOperator bit) {
        int[] bits = new int[width];
        Arrays.setAll(bits, bit);
        return new Wires(bits);
    }

    static Wires constant(long value) {
        return of(Range.of(value, value).signedBits(), i -> (int) (value >> i & 1));
    }

    int width() {
        return bits.length;
    }

    /** Below the lowest there are zeros. */
    int bit(int index) {
        return index < 0 ? Netlist.ZERO : bits[Math.min(index, bits.length - 1)];
    }

    int sign() {
        return bit(bits.length);
    }

    /** For a number that lies in a range, with constants for the bits that the range decides. */
    Wires within(Range range) {
        int open = Long.SIZE - Long.numberOfLeadingZeros(range.min() ^ range.max());
        return of(
                range.signedBits(),
                i -> i >= open ? (int) (range.min() >> i & 1) : (range.ones() >> i & 1) == 0 ? Netlist.ZERO : bit(i));
    }
}
