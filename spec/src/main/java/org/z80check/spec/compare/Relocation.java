package org.z80check.spec.compare;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.machine.Garbage;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.program.Symbol;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.binding.Harness;
import org.z80check.spec.binding.Home;

/** Where a variant has what the reference has at each address: the same variable, label or place on the stack. */
public final class Relocation {
    /** How far a variable of unknown size is taken to reach, and how far outside its variable a pointer may be. */
    private static final int REACH = 0x100;

    /** The bytes from SP upward that are taken to be the stack. */
    private static final int ARGUMENTS = 32;

    private static final int ADDRESSES = 0x10000;

    /** A constant below this is rarely an address. */
    private static final int LOWEST_VARIABLE = 0x4000;

    private record Move(int start, int end, int distance) {}

    /** Of two that hold an address, the first counts. */
    private final MutableList<Move> moves = Lists.mutable.empty();

    private final ImmutableList<Move> margins;
    private final char @Nullable [] cells;
    private final Map<Long, Long> pointers = new ConcurrentHashMap<>();

    Relocation(Binding reference, Harness from, Binding variant, Harness to) {
        ImmutableMap<String, Home> theirs = variant.homes()
                .select(Home::inMemory)
                .groupByUniqueKey(home -> home.field().name());
        for (Home home : reference.homes().select(Home::inMemory)) {
            Optional.ofNullable(theirs.get(home.field().name()))
                    .ifPresent(other -> add(
                            from.addresses().of(home.site()),
                            home.size(),
                            to.addresses().of(other.site())));
        }
        int room = from.addresses().stackRoom();
        add(from.addresses().sp() - room, room + ARGUMENTS, to.addresses().sp() - room);
        ImmutableList<Move> variables = moves.toImmutable();
        addLabels(from, to);
        margins = moves.collect(move -> new Move(move.start(), move.end() + 1, move.distance()))
                .withAll(variables.collect(move -> new Move(move.start() - REACH, move.end() + REACH, move.distance())))
                .toImmutable();
        cells = moves.allSatisfy(move -> move.distance() == 0) ? null : permutation();
    }

    /** The variant's {@link Garbage} key for one of the reference's. No two keys get the same. */
    public int garbageKey(int key) {
        int own = Garbage.withoutSetup(key);
        int moved = cells == null || own >= ADDRESSES ? own : cells[own];
        return Garbage.isForSetup(key) ? Garbage.forSetup(moved) : moved;
    }

    /** The variant's pointer to what one of the reference's points at. */
    public Expr pointer(Expr address) {
        Expr distance = Expr.ZERO;
        for (Move move : margins.toReversed().newWithAll(moves.toReversed())) {
            distance = address.within(move.start(), move.end() - 1).select(Expr.of(move.distance()), distance);
        }
        return address.add(distance).and(0xFFFF);
    }

    long pointer(long address) {
        return pointers.computeIfAbsent(
                address, unused -> pointer(Expr.of(address)).min());
    }

    /** A label counts only if both programs have the same bytes there, or neither has any. */
    private void addLabels(Harness from, Harness to) {
        MutableList<Symbol> labels = Lists.mutable
                .<Symbol>withAll(from.addresses().image().symbols().all())
                .select(symbol -> isAddress(from, symbol))
                .sortThis(Comparator.comparingLong(Symbol::value).thenComparing(Symbol::name));
        NavigableSet<Long> starts = new TreeSet<>(labels.collect(Symbol::value).with((long) ADDRESSES));
        for (Symbol label : labels) {
            to.addresses()
                    .image()
                    .symbols()
                    .find(label.name())
                    .filter(other -> isAddress(to, other))
                    .ifPresent(other -> {
                        int start = (int) label.value();
                        boolean given = byteAt(from, start) >= 0;
                        int end = (int) Math.min(
                                requireNonNull(starts.higher(label.value())), given ? ADDRESSES : start + REACH);
                        int size = (int) IntStream.range(start, end)
                                .takeWhile(at -> (byteAt(from, at) >= 0) == given)
                                .count();
                        if (!given
                                || IntStream.range(0, size)
                                        .allMatch(
                                                i -> byteAt(from, start + i) == byteAt(to, (int) other.value() + i))) {
                            add(start, size, (int) other.value());
                        }
                    });
        }
    }

    private static boolean isAddress(Harness harness, Symbol symbol) {
        if (symbol.value() < (symbol.label() ? 0 : LOWEST_VARIABLE) || symbol.value() >= ADDRESSES) {
            return false;
        }
        int showing = harness.trial().memory().initialBank((int) symbol.value());
        return symbol.bank() == 0 || showing == 0 || symbol.bank() == showing;
    }

    /** It gives -1 where the program has none. */
    private static int byteAt(Harness harness, int address) {
        MemoryMap memory = harness.trial().memory();
        return memory.has(address & 0xFFFF, MemoryMap.GIVEN) ? memory.value(address & 0xFFFF) : -1;
    }

    private void add(int start, int size, int target) {
        boolean continues = moves.notEmpty()
                && moves.getLast().end() == start
                && moves.getLast().distance() == target - start;
        moves.add(new Move(continues ? moves.remove(moves.size() - 1).start() : start, start + size, target - start));
    }

    private char[] permutation() {
        char[] targets = new char[ADDRESSES];
        int[] sources = new int[ADDRESSES];
        Arrays.fill(sources, -1);
        BitSet moved = new BitSet();
        for (Move move : moves) {
            for (int at = Math.max(0, move.start()); at < Math.min(ADDRESSES, move.end()); at++) {
                char target = (char) (at + move.distance());
                if (!moved.get(at) && sources[target] < 0) {
                    moved.set(at);
                    targets[at] = target;
                    sources[target] = at;
                }
            }
        }
        // Any other cell stays where it is, or else takes a place that the moves have left empty.
        for (int at = moved.nextClearBit(0); at < ADDRESSES; at = moved.nextClearBit(at + 1)) {
            int target = at;
            while (sources[target] >= 0) {
                target = sources[target];
            }
            targets[at] = (char) target;
        }
        return targets;
    }
}
