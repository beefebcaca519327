package org.z80check.analysis.testbed;

import java.util.BitSet;
import java.util.Comparator;
import java.util.OptionalInt;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.z80check.analysis.build.Build;
import org.z80check.analysis.flow.Locations;
import org.z80check.analysis.graph.Atlas;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Garbage;
import org.z80check.emulator.program.Span;

/**
 * The memory that a routine is called with beside its program's own: a stack, and free pages for pointers to point at.
 *
 * @param lowSp the low byte of SP on entry
 */
public record Backstage(Span room, ImmutableIntList freePages, int lowSp) {
    public static final int PAGE = 0x100;

    /** Echo RAM on the consoles, which programs leave alone. */
    private static final int ECHO_END = 0xF800;

    private static final int SMALLEST = 0x400;
    private static final int LARGEST = 0x1800;
    private static final int ARGUMENTS = 0x100;

    /** No pointer is put at an {@code unfit} address, nor at a program or its hardware. */
    public static Backstage of(ListIterable<Atlas> atlases, BitSet unfit) {
        return of(atlases, unfit, 0);
    }

    /** With room for a frame of so many bytes. */
    public static Backstage of(ListIterable<Atlas> atlases, BitSet unfit, int frame) {
        BitSet used = new BitSet();
        BitSet barred = (BitSet) unfit.clone();
        for (Atlas atlas : atlases) {
            Build build = atlas.build();
            BitSet touched = new BitSet();
            atlas.entries().collect(entry -> atlas.traits(entry).usage()).each(usage -> {
                touched.or(usage.reads());
                touched.or(usage.changes());
            });
            Locations.addresses(touched).each(used::set);
            build.labels().positions().headSet(0x10000).forEach(used::set);
            IntStream.range(0, 0x10000)
                    .filter(at -> build.isRom(build.position(0, at))
                            || build.hasByteAt(at)
                            || build.canonical(at) != at
                            || build.hardware().isRegister(at))
                    .forEach(barred::set);
        }
        int size = size(frame);
        int echo = ECHO_END - size;
        boolean console = atlases.getFirst().build().canonical(echo) != echo;
        ToIntFunction<Integer> crowd =
                start -> 64 * barred.get(start, start + size).cardinality()
                        + used.get(start, start + size).cardinality();
        int start = console
                ? echo
                : Stream.iterate(0x10000 - SMALLEST - size, at -> at > 0, at -> at - PAGE)
                        .min(Comparator.comparingInt(crowd))
                        .orElseThrow();
        barred.set(start, start + size);
        // A walk needs room, so a page is as good as the few that follow it.
        ImmutableList<Integer> pages = Lists.immutable.fromStream(IntStream.range(1, 0xFE)
                .boxed()
                .filter(page -> barred.get(page * PAGE, (page + 2) * PAGE).isEmpty())
                .sorted(Comparator.<Integer>comparingInt(
                                page -> used.get(page * PAGE, (page + 2) * PAGE).cardinality() / 64)
                        .thenComparingInt(page -> page < 0x80 ? 0x100 - page : page - 0x80)));
        return new Backstage(
                new Span(start, size),
                pages.isEmpty() ? IntLists.immutable.of(0xC0) : pages.take(24).collectInt(page -> page),
                0);
    }

    /** Whether the arguments and a frame fit, wherever in its page SP is. */
    public boolean holds(int frame) {
        return size(frame) <= room.size();
    }

    private static int size(int frame) {
        return Math.max(SMALLEST, Math.min(LARGEST, ARGUMENTS + PAGE + (frame / PAGE + 1) * PAGE));
    }

    public Backstage withLowSp(int other) {
        return new Backstage(room, freePages, other);
    }

    public int sp() {
        return room.end() - ARGUMENTS - (-lowSp & 0xFF);
    }

    public int returnAddress() {
        return room.start();
    }

    /** Whether a cell is the routine's alone: its return address, or below that. */
    public boolean isPrivate(int cell) {
        return cell >= room.start() && cell < sp() + 2;
    }

    /** The {@link Garbage} key of a {@link Locations location}, if it has one. */
    public OptionalInt key(int location) {
        if (Locations.isRegister(location)) {
            return OptionalInt.of(Garbage.key(Register.values()[location]));
        } else if (Locations.isArgument(location)) {
            return OptionalInt.of(sp() + location - Locations.stack(0));
        }
        return Locations.isCell(location) ? OptionalInt.of(Locations.address(location)) : OptionalInt.empty();
    }
}
