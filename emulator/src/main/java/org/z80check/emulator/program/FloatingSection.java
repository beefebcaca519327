package org.z80check.emulator.program;

import org.eclipse.collections.api.list.ImmutableList;

/**
 * A section that a linker may put anywhere in {@code region}, at an address that leaves {@code alignmentOffset} when
 * divided by {@code alignment}. {@code data} lists the offsets that hold data or reserved room rather than code.
 */
public record FloatingSection(
        String name, int size, int bank, Span region, int alignment, int alignmentOffset, ImmutableList<Span> data) {}
