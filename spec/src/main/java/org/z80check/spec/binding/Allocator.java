package org.z80check.spec.binding;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.map.primitive.ImmutableObjectIntMap;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;
import org.eclipse.collections.api.set.primitive.ImmutableIntSet;
import org.z80check.emulator.program.Platform;
import org.z80check.emulator.program.Segment;
import org.z80check.emulator.program.Span;
import org.z80check.kernel.problem.Linked;

/** Finds room for the groups of one layout. */
final class Allocator {

    private final ImmutableList<Span> ram;
    private final BitSet taken = new BitSet();
    private final BitSet crowded = new BitSet();
    private final MutableIntObjectMap<BitSet> takenInBank = IntObjectMaps.mutable.empty();

    /** {@code named} addresses may each be the start of a buffer. Only a section that asks for it goes in a {@code banked} window. */
    Allocator(
            Platform platform,
            ImmutableList<Span> banked,
            ImmutableList<Segment> fixed,
            BitSet variables,
            ImmutableIntSet named) {
        ImmutableList<Span> all =
                switch (platform) {
                    case PLAIN -> Lists.immutable.of(new Span(0xC000, 0x3F00), new Span(0x0100, 0xFF00));
                    case GAME_BOY, GAME_BOY_MBC1, GAME_BOY_MBC3, GAME_BOY_MBC5 ->
                        Lists.immutable.of(new Span(0xC000, 0x2000), new Span(0xA000, 0x2000));
                    case MASTER_SYSTEM -> Lists.immutable.of(new Span(0xC000, 0x1FF0));
                };

        ram = banked.isEmpty()
                ? all
                : all.flatCollect(span -> Span.runs(
                        span.end(), at -> span.contains(at) && banked.noneSatisfy(window -> window.contains(at))));
        fixed.each(segment -> take(segment.span(), segment.rom() ? segment.bank() : 0));
        variables.stream().forEach(address -> take(new Span(address, 1), 0));
        named.each(address -> {
            taken.set(address);
            crowded.set(Math.max(0, address - Linked.GAP), address + Group.PAGE);
        });
    }

    /** The start of each group, by name, or nothing if they do not fit. */
    Optional<ImmutableObjectIntMap<String>> place(ImmutableList<Group> groups, LayoutPlan layout, boolean compact) {
        MutableObjectIntMap<String> starts = ObjectIntMaps.mutable.empty();
        MutableList<Group> order = layout.variation() == 2 ? groups.toList().reverseThis() : groups.toList();
        // Sections have the fewest choices, and of those that must be packed, the largest.
        order.sortThisByInt(group -> group.region().isEmpty() ? 1 : compact ? -group.size() : 0);
        for (Group group : order) {
            int[] lows = lowBytes(group, starts.size(), layout, 2);
            OptionalInt start = compact && lows.length > 1 ? firstFit(group) : find(group, lows, layout.variation());
            if (start.isEmpty() && !compact) {
                start = find(group, lowBytes(group, starts.size(), layout, Group.PAGE), layout.variation());
            }
            if (start.isEmpty()) {
                return Optional.empty();
            }
            starts.put(group.name(), start.getAsInt());
            take(new Span(start.getAsInt(), group.size()), bankOf(group));
        }
        return Optional.of(starts.toImmutable());
    }

    /** The low bytes that it may start at, best first. It stops at so many that cross no page, since the first nearly always does. */
    private static int[] lowBytes(Group group, int index, LayoutPlan layout, int enough) {
        if (layout.cut().isPresent()) {
            LayoutPlan.Cut cut = layout.cut().get();
            if (cut.group().map(group.name()::equals).orElse(true)
                    && group.cuts().contains(cut.offset())) {
                return new int[] {-cut.offset() & 0xFF};
            }
        }
        int wanted =
                switch (layout.variation()) {
                    case 0 -> 0x13 + 0x22 * index;
                    case 1 -> 0;
                    case 2 -> -group.size();
                    default -> 0x80 - (group.size() + 1) / 2;
                };
        MutableIntList ranked = IntLists.mutable.empty();
        for (int step = 0, best = 0; step < Group.PAGE && best < enough; step++) {
            if (group.mayStartAtLowByte((wanted + step) & 0xFF)) {
                ranked.add(group.crossings((wanted + step) & 0xFF) << 8 | step);
                best += ranked.getLast() == step ? 1 : 0;
            }
        }
        int[] lows = Arrays.copyOf(ranked.sortThis().toArray(), Math.min(enough, ranked.size()));
        Arrays.setAll(lows, i -> (wanted + lows[i]) & 0xFF);
        return lows;
    }

    private OptionalInt find(Group group, int[] lows, int variation) {
        for (int low : lows) {
            for (Span region : regions(group)) {
                for (boolean roomy : new boolean[] {true, false}) {
                    int pages = (region.end() - 1) / Group.PAGE - region.start() / Group.PAGE + 1;
                    for (int step = 0; step < pages; step++) {
                        int page = variation % 2 == 1 ? pages - 1 - step : (step + variation * pages / 5) % pages;
                        int start = (region.start() & ~0xFF) + page * Group.PAGE + low;
                        if (fits(group, region, start, roomy)) {
                            return OptionalInt.of(start);
                        }
                    }
                }
            }
        }
        return OptionalInt.empty();
    }

    private OptionalInt firstFit(Group group) {
        return regions(group).stream()
                .flatMapToInt(region -> IntStream.range(region.start(), region.end())
                        .filter(start -> fits(group, region, start, false))
                        .limit(1))
                .findFirst();
    }

    private ImmutableList<Span> regions(Group group) {
        return group.region().map(region -> Lists.immutable.of(region)).orElse(ram);
    }

    private boolean fits(Group group, Span region, int start, boolean roomy) {
        int end = start + group.size();
        return start >= region.start()
                && end <= region.end()
                && (start - group.alignmentOffset()) % group.alignment() == 0
                && isClear(taken, start, end)
                && (bankOf(group) > 0
                        ? isClear(bank(bankOf(group)), start, end)
                        : !roomy || isClear(crowded, start, end));
    }

    /** Banks of RAM are told apart only if the contract needs that, so only ROM sections may share addresses. */
    private static int bankOf(Group group) {
        return group.region().filter(region -> region.start() < 0x8000).isPresent() ? group.bank() : 0;
    }

    private void take(Span span, int bank) {
        if (bank > 0) {
            bank(bank).set(span.start(), span.end());
        } else {
            taken.set(span.start(), span.end());
        }
        crowded.set(Math.max(0, span.start() - Linked.GAP), span.end() + Linked.GAP);
    }

    private BitSet bank(int number) {
        return takenInBank.getIfAbsentPut(number, BitSet::new);
    }

    private static boolean isClear(BitSet bits, int start, int end) {
        int next = bits.nextSetBit(start);
        return next < 0 || next >= end;
    }
}
