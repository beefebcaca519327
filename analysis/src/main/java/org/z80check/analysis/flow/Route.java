package org.z80check.analysis.flow;

import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.map.primitive.IntObjectMap;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.eclipse.collections.api.set.primitive.ImmutableIntSet;
import org.eclipse.collections.api.set.primitive.ImmutableLongSet;
import org.eclipse.collections.api.set.primitive.LongSet;
import org.z80check.analysis.build.Position;
import org.z80check.emulator.program.Span;

/**
 * Where a routine goes, outside its callees. An edge is two {@link Position}s, the source above the target.
 *
 * @param jumps with an edge from each call to where it comes back
 * @param calls with the routines that a callee jumps to on its behalf
 * @param exposedTo the routines that it enters while interrupts may be on
 * @param exits the instructions that leave it, by a return or for an unknown place
 * @param lostAt the jumps and returns whose targets could not be followed, in the callees that were followed with it too
 * @param tables the program's bytes that it and the callees that were followed with it read, in order; one of no size goes on to an end that was not found
 * @param origins from each instruction that indexes or walks, to where that starts
 * @param reached the cells that are found through pointers that it sets itself
 * @param walks where it and its callees go on from, to an end that was not found
 * @param bankNumbers the constants that they switch banks to
 * @param storedBytes the constants that they write to memory, but for known places on the stack
 */
public record Route(
        ImmutableLongSet jumps,
        ImmutableLongSet calls,
        ImmutableIntSet exposedTo,
        ImmutableIntSet exits,
        ImmutableIntSet lostAt,
        ImmutableList<Span> tables,
        ImmutableLongSet origins,
        ImmutableIntSet reached,
        ImmutableIntSet walks,
        ImmutableIntSet bankNumbers,
        ImmutableIntSet storedBytes) {
    public static long edge(int from, int to) {
        return (long) from << 32 | to;
    }

    public static int from(long edge) {
        return (int) (edge >> 32);
    }

    public static int to(long edge) {
        return (int) edge;
    }

    /** For each source, its targets in rising order. */
    public static IntObjectMap<MutableIntList> targets(LongSet edges) {
        MutableIntObjectMap<MutableIntList> targets = IntObjectMaps.mutable.empty();
        edges.toSortedList()
                .each(edge -> targets.getIfAbsentPut(from(edge), IntLists.mutable::empty)
                        .add(to(edge)));
        return targets;
    }
}
