package org.z80check.emulator.program;

/** A run of addresses or offsets. */
public record Span(int start, int size) {
    /** One past the last. */
    public int end() {
        return start + size;
    }

    public boolean contains(int address) {
        return address >= start && address < end();
    }
}
