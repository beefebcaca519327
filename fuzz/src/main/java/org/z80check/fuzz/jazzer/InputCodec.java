package org.z80check.fuzz.jazzer;

import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.z80check.emulator.machine.Garbage;
import org.z80check.fuzz.Domain;
import org.z80check.fuzz.InputSpace;

/**
 * The meaning of a fuzzer's bytes: three for the layout, four for the garbage, then each free input, low byte first.
 * An input in range is its own bytes, so that flipping a bit here flips the same bit in the routine.
 */
public final class InputCodec {
    private static final int LAYOUT = 1;
    private static final int GARBAGE = 3;
    static final int INPUTS = 7;

    /** Unless the first byte has these bits set, the layout is the usual one. */
    private static final int UNUSUAL = 0x0F;

    private final Domain[] domains;
    private final int[] widths;
    private final int length;

    public InputCodec(InputSpace space) {
        domains = space.domains().toArray(new Domain[0]);
        widths = space.domains()
                .collectInt(domain -> domain.field().type().bytes())
                .toArray();
        length = INPUTS + IntStream.of(widths).sum();
    }

    public int length() {
        return length;
    }

    /** Equal for two codecs that read the same inputs from the same bytes. */
    public String shape() {
        return Lists.immutable
                .of(domains)
                .collect(domain ->
                        domain.field().name() + ":" + domain.field().type().label())
                .makeString(" ");
    }

    /** Values of the free inputs, in the usual layout. */
    public byte[] encode(long[] point, int garbage) {
        byte[] bytes = new byte[length];
        write(bytes, GARBAGE, INPUTS - GARBAGE, garbage);
        for (int i = 0, at = INPUTS; i < domains.length; at += widths[i++]) {
            write(bytes, at, widths[i], point[i]);
        }
        return bytes;
    }

    int layout(byte[] bytes, int layouts) {
        return (read(bytes, 0, 1) & UNUSUAL) == UNUSUAL ? (int) (read(bytes, LAYOUT, GARBAGE - LAYOUT) % layouts) : 0;
    }

    long garbageSeed(byte[] bytes) {
        return Garbage.mix(read(bytes, GARBAGE, INPUTS - GARBAGE));
    }

    void decodeInputs(byte[] bytes, long[] slots) {
        for (int i = 0, at = INPUTS; i < domains.length; at += widths[i++]) {
            Domain domain = domains[i];
            long raw = read(bytes, at, widths[i]);
            int unused = Long.SIZE - 8 * widths[i];
            long value = domain.field().type().signed() ? raw << unused >> unused : raw;
            slots[domain.slot()] = domain.contains(value) ? value : domain.value(raw % domain.size());
        }
    }

    /** Bytes past the end are zeros, so any input makes a case. */
    static long read(byte[] bytes, int at, int width) {
        long value = 0;
        for (int i = Math.min(bytes.length, at + width) - 1; i >= at; i--) {
            value = value << 8 | (bytes[i] & 0xFF);
        }
        return value;
    }

    static void write(byte[] bytes, int at, int width, long value) {
        for (int i = 0; i < width; i++) {
            bytes[at + i] = (byte) (value >> (8 * i));
        }
    }
}
