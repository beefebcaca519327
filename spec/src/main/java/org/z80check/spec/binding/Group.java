package org.z80check.spec.binding;

import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.z80check.emulator.program.Span;

/**
 * Bytes that a layout moves as one. It starts at an address in {@code region} that leaves {@code alignmentOffset} when
 * divided by {@code alignment}. A page boundary inside one of the {@code data} spans can matter to the routine.
 */
record Group(
        String name,
        int size,
        int alignment,
        int alignmentOffset,
        Optional<Span> region,
        int bank,
        ImmutableList<Span> data) {
    static final int PAGE = 0x100;

    static Group inRam(String name, int size, int alignment, int alignmentOffset, Span... data) {
        return new Group(name, size, alignment, alignmentOffset, Optional.empty(), 0, Lists.immutable.of(data));
    }

    boolean mayStartAtLowByte(int low) {
        return (low - alignmentOffset) % Math.min(alignment, PAGE) == 0 || Integer.bitCount(alignment) != 1;
    }

    /** How many page boundaries fall inside its data, if it starts at this low byte. */
    int crossings(int low) {
        return (int) data.sumOfInt(span -> (low + span.end() - 1) / PAGE - (low + span.start()) / PAGE);
    }

    /** Each first offset at which a page boundary can cut it, so that the boundary falls inside its data. */
    ImmutableIntList cuts() {
        MutableIntSet cuts = IntSets.mutable.empty();
        for (Span span : data) {
            for (int offset = span.start() + 1; offset < Math.min(span.end(), span.start() + PAGE + 1); offset++) {
                if (mayStartAtLowByte(-offset & 0xFF)) {
                    cuts.add(offset % PAGE);
                }
            }
        }
        return cuts.toSortedList().toImmutable();
    }
}
