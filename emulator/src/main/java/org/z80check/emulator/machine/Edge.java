package org.z80check.emulator.machine;

import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.set.primitive.LongSet;

/** One way in which an instruction has been seen to end. {@code checked} tells the routine from its set-up. */
public record Edge(boolean checked, int bank, int address, boolean taken, int next) {
    /** The edge as a number, for sets that the interpreter fills as it runs. */
    public static long pack(boolean checked, int bank, int address, boolean taken, int next) {
        return (long) bank << 34 | (checked ? 1L << 33 : 0) | (taken ? 1L << 32 : 0) | (long) address << 16 | next;
    }

    public long packed() {
        return pack(checked, bank, address, taken, next);
    }

    public static ImmutableList<Edge> unpack(LongSet all) {
        return all.toSortedList().collect(Edge::unpack).toImmutable();
    }

    private static Edge unpack(long bits) {
        return new Edge(
                (bits >> 33 & 1) != 0, (int) (bits >> 34), (int) (bits >> 16 & 0xFFFF), (bits >> 32 & 1) != 0, (int)
                        (bits & 0xFFFF));
    }
}
