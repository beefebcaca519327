package org.z80check.analysis.diff;

import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.z80check.analysis.build.Build;
import org.z80check.analysis.build.Labels;
import org.z80check.analysis.build.Position;
import org.z80check.analysis.flow.Locations;
import org.z80check.analysis.graph.Atlas;
import org.z80check.emulator.machine.Banking;
import org.z80check.emulator.program.Span;
import org.z80check.kernel.run.Move;

/** Where another build has what this one has: its variables, and its labelled code and data. */
final class Relocations {

    private final Atlas own;
    private final Build build;
    private final Build other;
    private final ImmutableList<Move> moves;
    private final char[] cells;
    /** The cells that have moved otherwise than the one before, and the end of memory. */
    private final BitSet breaks = new BitSet();

    private final BitSet astray;
    private final BitSet rebanked;
    private final MutableIntObjectMap<MutableIntSet> banks = IntObjectMaps.mutable.empty();

    private Relocations(Atlas own, Atlas other, ImmutableList<Move> moves, char[] cells) {
        this.own = own;
        this.other = other.build();
        this.moves = moves;
        this.cells = cells;
        build = own.build();
        IntStream.rangeClosed(1, Move.ADDRESSES)
                .filter(at -> at == Move.ADDRESSES || cells[at] != cells[at - 1] + 1)
                .forEach(breaks::set);
        astray = BankedMoves.astray(build, this.other, cells);
        rebanked = BankedMoves.rebanked(build, this.other);
        build.labels()
                .positions()
                .tailSet(Move.ADDRESSES)
                .forEach(at -> label(at)
                        .ifPresent(there -> banks.getIfAbsentPut(Position.bank(at), IntSets.mutable::empty)
                                .add(Position.bank(there))));
    }

    /** From the first to the second, and back. */
    static List<Relocations> between(Atlas before, Atlas after) {
        ImmutableList<Move> moves = variables(before, after);
        char[] there = Move.permutation(moves);
        char[] back = new char[there.length];
        IntStream.range(0, there.length).forEach(at -> back[there[at]] = (char) at);
        ImmutableList<Move> reversed = moves.collect(
                move -> new Move(move.start() + move.distance(), move.end() + move.distance(), -move.distance()));
        return List.of(new Relocations(before, after, moves, there), new Relocations(after, before, reversed, back));
    }

    /** The stretches of RAM that have moved. */
    ImmutableList<Move> moves() {
        return moves.reject(move -> move.distance() == 0);
    }

    /** The other's cell for one of its own. No two get the same. */
    int cell(int address) {
        return cells[address];
    }

    /** Whether {@link #cell} is wrong for the variable that some bank of RAM has at an address. */
    boolean isAstray(int address) {
        return astray.get(address);
    }

    boolean isRebanked(int address) {
        return rebanked.get(address);
    }

    /** Whether both builds have the variable that a cell is in, or else neither has any there. */
    boolean isShared(int address) {
        return moves.anySatisfy(move -> address >= move.start() && address < move.end())
                || (cell(address) == address
                        && build.labels().around(address).isEmpty()
                        && other.labels().around(address).isEmpty());
    }

    /** Whether something has gone from one switched bank to another. */
    boolean hasChangedBank(int from, int to) {
        return from != to
                && to > 0
                && banks.containsKey(from)
                && banks.get(from).contains(to);
    }

    /** Whether all that was in one bank has gone to another. */
    boolean isRenumbered(int from, int to) {
        return hasChangedBank(from, to) && banks.get(from).size() == 1;
    }

    /** The position of a label that the other has too. */
    OptionalInt label(int position) {
        return labels(position).findFirst();
    }

    /** Where the other has each of a position's labels, the global one first. */
    IntStream labels(int position) {
        return Stream.concat(build.labels().globalAt(position).stream(), build.labels().namesAt(position).stream())
                .flatMapToInt(name -> other.labels().find(name).stream());
    }

    /** Where the program's data from a position on ends: at the next global label, or at code. */
    int dataEnd(int start) {
        int last = build.labels().upToGlobal(start).end();
        return IntStream.range(start, last)
                .filter(at -> own.isCode(at) || !build.hasByteAt(at))
                .findFirst()
                .orElse(last);
    }

    /**
     * Where an index that starts at a position runs into something that the other build has elsewhere, or into code.
     * Past there, the two cannot be compared.
     */
    int seam(int origin) {
        if (!build.hasByteAt(origin)) {
            return origin + breaks.nextSetBit(Position.address(origin) + 1) - Position.address(origin);
        }
        // An index that counts from 1 starts just short of its table.
        int start = IntStream.range(origin, origin + 8)
                .filter(at -> !own.isCode(at))
                .findFirst()
                .orElse(-1);
        if (start < 0) {
            return origin + Banking.BANK_SIZE;
        }
        int end = dataEnd(start);
        OptionalInt distance = build.labels().around(start).stream()
                .flatMapToInt(span -> label(span.start()).stream().map(there -> there - span.start()))
                .findFirst();
        while (distance.isPresent() && label(end).orElse(-1) == end + distance.getAsInt() && dataEnd(end) > end) {
            end = dataEnd(end);
        }
        return end;
    }

    private static ImmutableList<Move> variables(Atlas before, Atlas after) {
        Build build = before.build();
        Labels theirs = after.build().labels();
        BitSet touched = new BitSet();
        before.entries().each(entry -> {
            touched.or(before.traits(entry).usage().reads());
            touched.or(before.traits(entry).usage().changes());
        });
        MutableList<Move> moves = Lists.mutable.empty();
        for (int start : build.labels().positions().headSet(Move.ADDRESSES)) {
            OptionalInt there = build.labels().namesAt(start).stream()
                    .flatMapToInt(name -> theirs.find(name).stream())
                    .findFirst();
            if (there.isPresent()
                    && !build.isRom(start)
                    && there.getAsInt() < Move.ADDRESSES
                    && !after.build().isRom(there.getAsInt())) {
                int size = Math.min(
                        room(build, start, touched),
                        room(
                                after.build(),
                                there.getAsInt(),
                                at -> touched.get(Locations.cell(Math.min(0xFFFF, at - there.getAsInt() + start)))));
                boolean continues = moves.notEmpty()
                        && moves.getLast().end() == start
                        && moves.getLast().distance() == there.getAsInt() - start;
                moves.add(new Move(
                        continues ? moves.remove(moves.size() - 1).start() : start,
                        start + size,
                        there.getAsInt() - start));
            }
        }
        return moves.toImmutable();
    }

    private static int room(Build build, int start, BitSet touched) {
        return room(build, start, at -> touched.get(Locations.cell(at)));
    }

    /** An image does not say where its last variable ends, so that goes on as far as the code does. */
    private static int room(Build build, int start, IntPredicate touched) {
        int end = build.labels().around(start).map(Span::end).orElse(start + 1);
        int limit = Math.min(build.labels().after(start), build.hardware().regionEnd(start));
        while (!build.program().isSource() && end < limit && touched.test(end)) {
            end++;
        }
        return end - start;
    }
}
