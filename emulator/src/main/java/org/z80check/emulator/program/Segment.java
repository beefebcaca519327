package org.z80check.emulator.program;

import org.eclipse.collections.api.list.primitive.ImmutableByteList;

/**
 * Adjacent bytes of one kind, at the address where the CPU sees them when their bank is mapped in. The bank is 0 where
 * there is no banking. Reserved room has zeros for bytes. {@code section} is an index into {@link
 * Program#floatingSections}, or {@link #FIXED}.
 */
public record Segment(int address, int bank, ImmutableByteList bytes, Content content, boolean rom, int section) {
    public static final int FIXED = -1;

    /** What the source said the bytes are. An image does not say. */
    public enum Content {
        CODE,
        DATA,
        RESERVED,
        UNKNOWN
    }

    public Span span() {
        return new Span(address, bytes.size());
    }
}
