package org.z80check.emulator.program;

import java.util.stream.IntStream;

/** A run of addresses or offsets. */
public record Span(int start, int size) {
    /** One past the last. */
    public int end() {
        return start + size;
    }

    public IntStream addresses() {
        return IntStream.range(start, end());
    }

    public boolean contains(int address) {
        return address >= start && address < end();
    }
}
