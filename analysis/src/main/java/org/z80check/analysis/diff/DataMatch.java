package org.z80check.analysis.diff;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.z80check.analysis.build.Build;
import org.z80check.analysis.build.Position;
import org.z80check.analysis.graph.Atlas;
import org.z80check.emulator.program.Span;

/** Tells whether data is the same in two builds, but for the addresses in it. So must the data that those lead to be. */
final class DataMatch {
    /** A word below this is far more likely to be a number than an address. */
    private static final int LOWEST_POINTER = 0x100;

    private static final int LONGEST_RECORD = 3;
    private static final int LARGEST_SMALL = 0x40;
    private static final int FEWEST_AMID_BULK = 5;
    private static final int LONGEST_ROW = 16;
    private static final int PAGE = 0x100;

    private final Editions editions;
    private final Set<Twin> seen = new HashSet<>();
    private final Deque<Twin> pending = new ArrayDeque<>();

    DataMatch(Editions editions) {
        this.editions = editions;
    }

    /** From two positions to the ends of their objects. */
    boolean isSame(Twin start) {
        return withPointees(Optional.of(Lists.immutable.of(start)));
    }

    /** For data with no label. One part of the padding is like any other, and many a number is an address in it. */
    boolean isSameNameless(Twin start) {
        int size = editions.there().dataEnd(start.old()) - start.old();
        int first = editions.old().byteAt(start.old());
        return size > 1
                && first == editions.now().byteAt(start.now())
                && (size == editions.back().dataEnd(start.now()) - start.now()
                        || IntStream.range(0, size).anyMatch(i -> editions.old().byteAt(start.old() + i) != first))
                && isSame(start);
    }

    /** Whether both builds have a label of the old one, with the same bytes up to the next global one, be they code or data. */
    boolean isSameUpToNextLabel(int label) {
        return editions.there().label(label).stream()
                .anyMatch(now -> compare(
                                new Twin(label, now),
                                editions.old().labels().upToGlobal(label).size(),
                                editions.now().labels().upToGlobal(now).size())
                        .isPresent());
    }

    /** The same, whatever its addresses lead to. */
    boolean isSameItself(Twin start) {
        return object(start).isPresent();
    }

    /** What two instructions read. Past its table, an index reads code, which has every right to differ. */
    boolean isSame(Span oldRead, Span newRead) {
        if (oldRead.size() == 0 || newRead.size() == 0) {
            return oldRead.size() == newRead.size() && isSame(new Twin(oldRead.start(), newRead.start()));
        }
        Span old = pastCode(editions.before(), oldRead);
        Span now = pastCode(editions.after(), newRead);
        int own = untilCode(editions.before(), old);
        int other = untilCode(editions.after(), now);
        boolean cut = !old.equals(oldRead) && !now.equals(newRead) && oldRead.size() == newRead.size();
        Twin start = new Twin(old.start(), now.start());
        return withPointees(cut ? compare(start, Math.min(own, other)) : compare(start, own, other));
    }

    private boolean withPointees(Optional<ImmutableList<Twin>> first) {
        Optional<ImmutableList<Twin>> next = first;
        while (next.isPresent()) {
            next.get().select(seen::add).each(pending::add);
            if (pending.isEmpty()) {
                return true;
            }
            next = object(pending.remove());
        }
        seen.clear();
        pending.clear();
        return false;
    }

    private Optional<ImmutableList<Twin>> object(Twin start) {
        return editions.objects()
                .computeIfAbsent(
                        start,
                        unused -> compare(
                                start,
                                editions.there().dataEnd(start.old()) - start.old(),
                                editions.back().dataEnd(start.now()) - start.now()));
    }

    /** The last object in a bank runs on into padding. */
    private Optional<ImmutableList<Twin>> compare(Twin start, int own, int other) {
        int size = Math.min(own, other);
        if (own < other
                ? isCutShort(editions.before(), start.old(), own)
                : own > other && isCutShort(editions.after(), start.now(), other)) {
            return compare(start, Math.max(own, other));
        }
        return isPadding(editions.old(), start.old() + size, start.old() + own)
                        && isPadding(editions.now(), start.now() + size, start.now() + other)
                ? compare(start, size)
                : Optional.empty();
    }

    /** Whether data is cut short by code with no label. In an image, that may be more of the data, which a stray path has run into. */
    private static boolean isCutShort(Atlas atlas, int start, int size) {
        return !atlas.build().program().isSource()
                && atlas.isCode(start + size)
                && (size == 0 || atlas.build().labels().globalAt(start + size).isEmpty());
    }

    /** If the bytes are the same, it gives the labelled data that they point at. */
    private Optional<ImmutableList<Twin>> compare(Twin start, int size) {
        if (editions.isSetAside(start, size)) {
            return Optional.empty();
        }
        MutableList<Twin> pointees = Lists.mutable.empty();
        MutableList<Twin> nameless = Lists.mutable.empty();
        BankBytes banks = new BankBytes(editions, start);
        for (int i = 0; i < size; i++) {
            boolean moved =
                    editions.old().byteAt(start.old() + i) != editions.now().byteAt(start.now() + i);
            if (moved
                    && IntStream.of(i, i - 1).noneMatch(at -> isAddress(start, at, size) || isInPointerTable(start, at))
                    && !banks.isBesideItsAddress(i)) {
                return Optional.empty();
            }
            int old = editions.old().wordAt(start.old() + i);
            int now = editions.now().wordAt(start.now() + i);
            if (isPointer(start.old(), i, size)) {
                Optional<Twin> label = editions.labelled(start.old(), old, now);
                if (label.isEmpty()
                        && old == now
                        && editions.traded(start.old(), old).isPresent()) {
                    return Optional.empty();
                }
                label.filter(this::isData).ifPresent(pointees::add);
            }
            if (moved && i + 1 < size) {
                editions.holding(old, now).ifPresent(pointees::add);
            }
            reached(start, i).ifPresent(nameless::add);
        }
        // Code and data with no label are paired in the order that they lie in.
        IntList order = nameless.sortThisByInt(Twin::old).collectInt(Twin::now);
        return Optional.of(pointees.distinct().toImmutable())
                .filter(unused -> order.equals(order.toSortedList())
                        && order.distinct().size() == nameless.distinct().size());
    }

    /** Graphics hold the address of some label here and there. The larger a thing is, the more it must have in a row. */
    private boolean isPointer(int start, int offset, int size) {
        Build build = editions.old();
        IntUnaryOperator word = at -> build.wordAt(start + at);
        IntPredicate names = at -> word.applyAsInt(at) >= LOWEST_POINTER && isLabel(build, start, word.applyAsInt(at));
        if (!names.test(offset)) {
            return false;
        }
        int fewest = size <= LONGEST_RECORD ? 1 : size <= LARGEST_SMALL ? 2 : FEWEST_AMID_BULK;
        return IntStream.of(2, LONGEST_RECORD)
                .anyMatch(step -> IntStream.of(step, -step)
                                .flatMap(way -> IntStream.iterate(offset, names, at -> at + way)
                                        .limit(LONGEST_ROW))
                                .map(word)
                                .distinct()
                                .count()
                        >= fewest);
    }

    /** Text and graphics hold the address of some bank's local label too often for it to count. */
    private static boolean isLabel(Build build, int from, int address) {
        OptionalInt seen = address < 0 ? OptionalInt.empty() : build.seenFrom(from, address);
        return seen.isPresent()
                ? build.labels().positions().contains(seen.getAsInt())
                : address >= 0
                        && build.candidates(address)
                                .anySatisfy(at -> build.labels().globalAt(at).isPresent());
    }

    private boolean hasMoved(int from, int address) {
        return editions.old().seenFrom(from, address).stream()
                .anyMatch(at -> editions.there().label(at).isPresent());
    }

    private boolean isData(Twin thing) {
        return editions.old().hasByteAt(thing.old())
                && !editions.before().isCode(thing.old())
                && !editions.before().isPatched(thing.old());
    }

    /** A number can look like an address that has moved, so it must be a label's, or point at code or into its own object. */
    private boolean isAddress(Twin start, int offset, int size) {
        int old = editions.old().wordAt(start.old() + offset);
        int now = editions.now().wordAt(start.now() + offset);
        if (old < 0 || now < 0) {
            return false;
        }
        int inside = old - Position.address(start.old());
        boolean named = hasMoved(start.old(), old);
        return editions.labelled(start.old(), old, now).isPresent()
                || editions.holding(old, now).isPresent()
                || (!named && inside >= 0 && inside <= size && inside == now - Position.address(start.now()))
                || (!editions.old().hasByteAt(old)
                        && editions.there().cell(old) == now
                        && editions.there().isShared(old))
                || reached(start, offset).isPresent();
    }

    /** What two words point at, if the builds have no label for it in common, and a routine is seen to go there or read there. */
    private Optional<Twin> reached(Twin start, int offset) {
        return targets(start, offset)
                .filter(to -> isReached(editions.before(), to.old()) && isReached(editions.after(), to.now()))
                .filter(to -> editions.there().label(to.old()).isEmpty()
                        && editions.back().label(to.now()).isEmpty());
    }

    private Optional<Twin> targets(Twin start, int offset) {
        int old = editions.old().wordAt(start.old() + offset);
        int now = editions.now().wordAt(start.now() + offset);
        OptionalInt from = old < 0 ? OptionalInt.empty() : editions.old().seenFrom(start.old(), old);
        OptionalInt to = now < 0 ? OptionalInt.empty() : editions.now().seenFrom(start.now(), now);
        return from.isPresent() && to.isPresent()
                ? Optional.of(new Twin(from.getAsInt(), to.getAsInt()))
                : Optional.empty();
    }

    /** Strings that a table points at have no labels of their own, and three in a row are no coincidence. */
    private boolean isInPointerTable(Twin start, int offset) {
        return IntStream.of(-4, -2, 0)
                .anyMatch(first -> IntStream.of(0, 2, 4)
                        .allMatch(step -> targets(start, offset + first + step)
                                .filter(this::hasSameBytes)
                                .isPresent()));
    }

    private boolean hasSameBytes(Twin start) {
        int size = editions.there().dataEnd(start.old()) - start.old();
        return size > 0
                && size == editions.back().dataEnd(start.now()) - start.now()
                && IntStream.range(0, size)
                        .allMatch(i -> editions.old().byteAt(start.old() + i)
                                == editions.now().byteAt(start.now() + i));
    }

    /** What is there is compared as the routine's own code, or as another of its tables. */
    private static boolean isReached(Atlas atlas, int position) {
        return atlas.isComputedTarget(position) || atlas.isTable(position);
    }

    /** An operand may be read as a variable, and what nothing calls may be no code at all. */
    private static Span pastCode(Atlas atlas, Span span) {
        if (span.size() <= 2
                || (atlas.has(span.start()) && atlas.callersOf(span.start()).isEmpty())) {
            return span;
        }
        int start = span.addresses().filter(at -> !atlas.isCode(at)).findFirst().orElse(span.end());
        return new Span(start, span.end() - start);
    }

    private static int untilCode(Atlas atlas, Span span) {
        return atlas.isCode(span.start())
                ? span.size()
                : span.addresses().filter(atlas::isCode).findFirst().orElse(span.end()) - span.start();
    }

    /** A linker fills up to a bank's end or an aligned section. Elsewhere, only more of what the data ends in is padding. */
    private static boolean isPadding(Build build, int from, int to) {
        int fill = build.byteAt(from);
        int first = to % PAGE == 0 && fill == build.fill() ? from : from - 4;
        return from == to
                || (!build.program().isSource()
                        && (fill == 0 || fill == 0xFF)
                        && IntStream.range(first, to).allMatch(at -> build.byteAt(at) == fill));
    }
}
