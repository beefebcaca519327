package org.z80check.analysis.build;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;
import org.z80check.emulator.isa.Disassembler;
import org.z80check.emulator.program.Span;
import org.z80check.emulator.program.Symbol;
import org.z80check.emulator.program.Symbols;

/** A program's names for its code, data and variables, by {@link Position}. */
public final class Labels {
    /** An image does not say where its last variable ends. */
    private static final int LAST_VARIABLE = 0x100;

    private static final int LARGEST_VARIABLE = 0x2000;
    private static final int MOST_CELLS_NAMED = 1024;
    private static final int SHORTEST_SWEEP = 128;
    private static final int MOST_NAMES_IN_A_SWEEP = 16;
    private static final int LOWEST_NAMED_ADDRESS = 0x4000;
    private static final Pattern LINKERS_OWN =
            Pattern.compile("[sl]__.*|\\.__.*|_sizeof_.*|SECTION(START|END)_.*|RAM_USAGE_.*");
    private static final Pattern BOUND = Pattern.compile("(?i).*(end|start)");
    private static final Pattern TEMPORARY = Pattern.compile("[.@].*|.*\\d\\$|__(local|anon).*");

    private final NavigableMap<Integer, MutableList<Symbol>> byPosition = new TreeMap<>();
    private final MutableObjectIntMap<String> byName = ObjectIntMaps.mutable.empty();
    private final MutableIntObjectMap<String> globals = IntObjectMaps.mutable.empty();
    private final Build build;

    Labels(Build build, Symbols symbols) {
        this.build = build;
        MutableList<Symbol> all = symbols.byKey().toSortedListBy(symbol -> !symbol.label());
        for (Symbol symbol : all.select(each -> each.value() == (char) each.value())) {
            int position = build.position(symbol.bank(), (int) symbol.value());
            // A constant names a variable only where nothing else could.
            boolean names = symbol.label()
                    || (symbol.value() >= LOWEST_NAMED_ADDRESS
                            && !build.isRom(position)
                            && !build.hasSegmentAt(position)
                            && !byPosition.containsKey(position));
            if (names && !LINKERS_OWN.matcher(symbol.name()).matches()) {
                byPosition
                        .computeIfAbsent(position, unused -> Lists.mutable.empty())
                        .add(symbol);
                byName.put(symbol.name(), position);
            }
        }
        byPosition.forEach((position, here) -> {
            // Of `wActors`, `wActorsX` and `wMapEnd` at one address, the second says most.
            here.sortThis(Comparator.<Symbol, Boolean>comparing(
                            each -> BOUND.matcher(each.name()).matches())
                    .thenComparing(each -> -each.name().length())
                    .thenComparing(Symbol::name));
            here.collect(Symbol::name).detectOptional(this::isGlobal).ifPresent(name -> globals.put(position, name));
        });
    }

    public boolean isEmpty() {
        return byPosition.isEmpty();
    }

    public NavigableSet<Integer> positions() {
        return byPosition.navigableKeySet();
    }

    /** The most telling first. */
    public ImmutableList<String> namesAt(int position) {
        return symbolsAt(position).collect(Symbol::name);
    }

    /** In RAM, they may be of several banks. */
    public ImmutableList<Symbol> symbolsAt(int position) {
        return byPosition.getOrDefault(position, Lists.mutable.empty()).toImmutable();
    }

    public OptionalInt find(String name) {
        return byName.containsKey(name) ? OptionalInt.of(byName.get(name)) : OptionalInt.empty();
    }

    /** A name that is local to no other label. */
    public Optional<String> globalAt(int position) {
        return Optional.ofNullable(globals.get(position));
    }

    /** The next position that has a label, or else the end of the bank. */
    public int after(int position) {
        int end = Position.of(Position.bank(position), 0xFFFF) + 1;
        return Math.min(end, Objects.requireNonNullElse(byPosition.higherKey(position), end));
    }

    /** The program's bytes from a position to the next global label. */
    public Span upToGlobal(int start) {
        int end = after(start);
        while (Position.address(end) != 0 && globalAt(end).isEmpty()) {
            end = after(end);
        }
        return new Span(start, build.segmentsEnd(start, end) - start);
    }

    /** The labelled stretch that holds a position. */
    public Optional<Span> around(int position) {
        Integer start = byPosition.floorKey(position);
        return start == null || Position.bank(start) != Position.bank(position)
                ? Optional.empty()
                : Optional.of(new Span(start, end(start) - start)).filter(span -> span.contains(position));
    }

    /** The variable that holds a cell, without the offset. */
    public Optional<String> variableAt(int address) {
        return around(address).map(span -> namesAt(span.start()).getFirst());
    }

    /** Such as {@code wMap+3}, or else an address. */
    public String describe(int position) {
        return around(position)
                .map(span -> globalAt(span.start())
                                .filter(unused -> build.hasByteAt(position))
                                .orElse(namesAt(span.start()).getFirst())
                        + (position == span.start() ? "" : "+" + (position - span.start())))
                .orElseGet(() -> build.spell(position));
    }

    /** The variables that hold some cells. ROM, cells that have no name, and sweeps over many variables come as ranges of addresses. */
    public ImmutableList<String> variables(IntList addresses) {
        MutableList<String> names = Lists.mutable.empty();
        for (int i = 0, covered = 0; i < addresses.size(); i++) {
            int first = addresses.get(i);
            boolean unnamed = build.isRom(build.position(0, first))
                    || (addresses.size() > MOST_CELLS_NAMED && isLongRun(addresses, i));
            Optional<Span> variable = first < covered || unnamed ? Optional.empty() : around(first);
            if (variable.isPresent()) {
                covered = variable.get().end();
                // Each RAM bank has variables of its own at the same addresses.
                requireNonNull(byPosition.get(variable.get().start()))
                        .distinctBy(Symbol::bank)
                        .collect(Symbol::name, names);
            } else if (first >= covered) {
                int end = Math.min(
                        unnamed ? 0x10000 : after(first), build.hardware().regionEnd(first));
                while (i + 1 < addresses.size()
                        && addresses.get(i + 1) == addresses.get(i) + 1
                        && addresses.get(i + 1) < end) {
                    i++;
                }
                names.add(
                        addresses.get(i) == first
                                ? build.spell(first)
                                : Disassembler.hexWord(first) + "-" + Disassembler.hexWord(addresses.get(i)));
            }
        }
        return names.toImmutable();
    }

    private boolean isLongRun(IntList addresses, int from) {
        int first = addresses.get(from);
        int last = from + SHORTEST_SWEEP;
        return last < addresses.size()
                && addresses.get(last) == first + SHORTEST_SWEEP
                && byPosition.subMap(first, first + SHORTEST_SWEEP).size() > MOST_NAMES_IN_A_SWEEP;
    }

    private int end(int start) {
        int next = after(start);
        if (build.hasSegmentAt(start)) {
            return build.segmentsEnd(start, next);
        }
        int region = build.hardware().regionEnd(Position.address(start));
        boolean label = requireNonNull(byPosition.get(start)).getFirst().label();
        return label && next < region && next - start <= LARGEST_VARIABLE
                ? next
                : Math.min(Math.min(next, region), start + LAST_VARIABLE);
    }

    private boolean isGlobal(String name) {
        int dot = Math.max(name.lastIndexOf('.'), name.lastIndexOf('@'));
        return !TEMPORARY.matcher(name).matches() && (dot < 0 || !byName.containsKey(name.substring(0, dot)));
    }
}
