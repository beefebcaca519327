package org.z80check.analysis.diff;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.eclipse.collections.api.set.ImmutableSet;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.z80check.analysis.build.Build;
import org.z80check.analysis.build.Decoded;
import org.z80check.analysis.build.Position;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.isa.Operand;
import org.z80check.emulator.program.Span;
import org.z80check.kernel.run.Move;

/** Which values mean the same in two builds, although they differ: the addresses of things that have moved, and the numbers of their banks. */
final class Kinship {
    private static final int LARGEST_TABLE = 0x1000;
    private static final int NEIGHBOURS = 16;

    private final Editions editions;

    private final DataMatch data;
    private final Set<Move> moves = new LinkedHashSet<>();
    private final MutableIntIntMap bytes = IntIntMaps.mutable.empty();
    private final MutableList<String> traded = Lists.mutable.empty();
    private final MutableList<String> changedData = Lists.mutable.empty();
    private final ImmutableList<Span> tables;
    private boolean handsOnChange;
    private final IntSet oldBytes;
    private final IntSet newBytes;

    Kinship(Editions editions, Version old, Version now) {
        this.editions = editions;
        tables = old.traits().route().tables();
        data = new DataMatch(editions);
        oldBytes = possibleBanks(old, now);
        newBytes = possibleBanks(now, old);
        editions.there().moves().each(moves::add);
        Set<Integer> newWords = mentions(now).keySet();
        mentions(old).forEach((address, from) -> relate(from, address, newWords, old, now));
        findTradedInStep(old, now);
        IntSet oldNumbers = numbers(old);
        IntSet newNumbers = numbers(now);
        bytes.keySet()
                .toSortedList()
                .select(number -> oldNumbers.contains(number) && newNumbers.contains(bytes.get(number)))
                .each(bytes::remove);
        // The same goes for an address, and for either of its halves.
        moves.removeIf(move -> IntStream.of(0, 8)
                .anyMatch(shift -> oldNumbers.anySatisfy(number -> number >= move.start() >> shift
                        && number <= move.end() >> shift
                        && !newNumbers.contains(number)
                        && newNumbers.contains((((number << shift) + move.distance()) & 0xFFFF) >> shift))));
    }

    /** The data that the routine names and that has changed. A pointer to it is no longer a pointer to the same. */
    ImmutableList<String> changedData() {
        return changedData.distinct().toImmutable();
    }

    /** Whether it names changed data that it does not read. That is for others to read, or to run. */
    boolean handsOnChange() {
        return handsOnChange;
    }

    /** The things that the old version names, at whose addresses the new one names others. */
    ImmutableList<String> traded() {
        return traded.toImmutable();
    }

    /** Whether a word is the new build's address of what another is in the old. One past the end of a thing belongs to it. */
    Expr areOneAddress(Expr old, Expr now) {
        List<Expr> inside = moves.stream()
                .map(move -> old.within(move.start(), move.end() - 1))
                .toList();
        return Expr.any(moves.stream()
                        .map(move -> old.within(move.start(), move.end()).and(now.eq(old.add(move.distance()))))
                        .toList())
                .or(Expr.any(inside).not().and(old.eq(now)));
    }

    /** The new build's number for a bank or a page that has moved. Any other byte stays. */
    Expr renumbered(Expr old) {
        return bytes.keySet()
                .toSortedList()
                .injectInto(old, (others, number) -> old.eq(number).select(Expr.of(bytes.get(number)), others));
    }

    /** Whether each version has one of two numbers in an operand or a table, and something has moved between the banks of those numbers. */
    boolean mayBeBank(int old, int now) {
        return editions.there().hasChangedBank(old, now) && oldBytes.contains(old) && newBytes.contains(now);
    }

    /** The bytes of its operands, and of its tables of small numbers. A source must write an operand as the same bank in both versions. */
    private static IntSet possibleBanks(Version version, Version other) {
        Build build = version.build();
        ImmutableSet<Optional<Spelling>> theirs = other.instructions()
                .collect(code -> Spelling.of(other.build(), code))
                .toImmutableSet();
        MutableIntSet all = IntSets.mutable.empty();
        version.traits()
                .route()
                .tables()
                .collect(table -> IntSets.immutable.withAll(table.addresses().map(build::byteAt)))
                .select(bytes ->
                        bytes.allSatisfy(each -> each < build.banking().banks().size() || each == 0xFF))
                .each(all::addAll);
        version.instructions()
                .select(code -> Spelling.of(build, code)
                        .map(spelling -> spelling.mentionsBank() && theirs.contains(Optional.of(spelling)))
                        .orElse(true))
                .each(code -> {
                    code.immediate().ifPresent(all::add);
                    if (code.has(Operand.Kind.WORD)) {
                        all.addAll(code.operand() & 0xFF, code.operand() >> 8);
                    }
                });
        return all;
    }

    /** Where the instructions are in step, it is plain which address stands for which, whatever else they name. */
    private void findTradedInStep(Version old, Version now) {
        ImmutableList<Decoded> before = old.ownInstructions();
        ImmutableList<Decoded> after = now.ownInstructions();
        if (before.corresponds(after, (one, other) -> one.form().equals(other.form()))) {
            before.forEachInBoth(after, (one, other) -> {
                if (editions.isRespelled(one, other)) {
                    traded.add(
                            Spelling.of(old.build(), one).orElseThrow().names().getOnly());
                } else if (one.has(Operand.Kind.WORD)
                        && one.form().mnemonic().matches("ld|push")
                        && one.operand() == other.operand()
                        && !Spelling.isNumber(old.build(), one)) {
                    editions.traded(one.position(), one.operand())
                            .ifPresent(at -> traded.add(old.build().labels().describe(at)));
                }
            });
        }
    }

    /** The operands that a source gives as plain numbers. */
    private static IntSet numbers(Version version) {
        return version.instructions()
                .select(code -> Spelling.isNumber(version.build(), code))
                .collectInt(code -> code.immediate().orElse(code.operand()))
                .toSet();
    }

    /** The words that may be addresses, each with the position that has it. */
    private static Map<Integer, Integer> mentions(Version version) {
        Map<Integer, Integer> words = new LinkedHashMap<>();
        ImmutableList<Decoded> all = version.instructions().reject(code -> Spelling.isNumber(version.build(), code));
        all.forEachWithIndex((code, i) -> {
            if (code.has(Operand.Kind.WORD)
                    || (code.has(Operand.Kind.ADDRESS)
                            && version.build().banking().windowAt(code.operand()) >= 0)) {
                words.putIfAbsent(code.operand(), code.position());
            } else if (code.has(Operand.Kind.BYTE)) {
                int high = code.immediate().orElseThrow() << 8;
                words.putIfAbsent(high, code.position());
                all.subList(Math.max(0, i - 4), Math.min(all.size(), i + 5))
                        .select(other -> other.has(Operand.Kind.BYTE)
                                && Math.abs(other.position() - code.position()) <= NEIGHBOURS)
                        .each(other ->
                                words.putIfAbsent(high | other.immediate().orElseThrow(), code.position()));
            }
        });
        for (Span table : version.traits().route().tables()) {
            words.putIfAbsent(Position.address(table.start()), table.start());
            table.addresses()
                    .limit(LARGEST_TABLE)
                    .forEach(at -> words.putIfAbsent(version.build().wordAt(at), at));
        }
        words.keySet().removeIf(word -> word < 0x100);
        return words;
    }

    private void relate(int from, int address, Set<Integer> newWords, Version old, Version now) {
        Build build = editions.old();
        OptionalInt seen = build.seenFrom(from, address);
        int own = seen.orElse(address);
        // A jump or a call is compared where it lands, if its bank is known.
        boolean isValue = !build.hasByteAt(own)
                || build.decode(from)
                        .filter(code -> code.form().mnemonic().equals("ld"))
                        .isPresent();
        if ((isValue || seen.isEmpty()) && newWords.contains(address)) {
            editions.traded(from, address).stream()
                    .filter(at -> editions.there().label(at).stream()
                            .noneMatch(there -> newWords.contains(Position.address(there))))
                    .forEach(at -> traded.add(build.labels().describe(at)));
        }
        IntSet banks = old.traits().route().bankNumbers();
        IntList positions = IntLists.mutable
                .withAll(seen.stream())
                .withAll(build.candidates(address)
                        .select(at -> banks.contains(Position.bank(at))
                                || (seen.isEmpty() && banks.isEmpty())
                                || isBeside(from, Position.bank(at))));
        for (int position : positions.distinct().toArray()) {
            OptionalInt there = editions.there().label(position);
            if (there.isPresent() && newWords.contains(Position.address(there.getAsInt()))) {
                relate(
                        new Twin(position, there.getAsInt()),
                        banks,
                        now.traits().route().bankNumbers());
            } else if (there.isEmpty()
                    && build.hasByteAt(position)
                    && !editions.before().isCode(position)
                    && seen.isPresent()
                    && editions.before().isCode(from)) {
                relateNameless(position, newWords, now);
            }
            if (seen.isPresent() && editions.before().isCode(from)) {
                editions.dataNear(position)
                        .filter(thing -> newWords.contains(address + thing.now() - thing.old()) && data.isSame(thing))
                        .forEach(thing -> moves.add(new Move(address, address, thing.now() - thing.old())));
            }
        }
    }

    /** A far pointer in a table has its bank's number just before it or just after. */
    private boolean isBeside(int pointer, int bank) {
        return !editions.before().isCode(pointer)
                && (editions.old().byteAt(pointer - 1) == bank || editions.old().byteAt(pointer + 2) == bank);
    }

    private void relate(Twin thing, IntSet oldBanks, IntSet newBanks) {
        int old = Position.address(thing.old());
        int now = Position.address(thing.now());
        boolean isData = editions.old().hasByteAt(thing.old())
                && !editions.before().isCode(thing.old())
                && !editions.before().isPatched(thing.old());
        if (isData && !data.isSame(thing)) {
            changedData.add(editions.old().name(thing.old()));
            int end = editions.there().dataEnd(thing.old());
            handsOnChange |= tables.noneSatisfy(table -> table.start() < end && table.end() > thing.old());
        }
        if (old != now && editions.old().hasByteAt(thing.old())) {
            moves.add(
                    new Move(old, isData ? old + editions.there().dataEnd(thing.old()) - thing.old() : old, now - old));
        }
        if (Position.bank(thing.old()) != Position.bank(thing.now())
                && oldBanks.contains(Position.bank(thing.old()))
                && newBanks.contains(Position.bank(thing.now()))) {
            bytes.put(Position.bank(thing.old()), Position.bank(thing.now()));
        } else if (old != now && (old & 0xFF) == 0 && (now & 0xFF) == 0) {
            bytes.put(old >> 8, now >> 8);
        }
    }

    private void relateNameless(int position, Set<Integer> newWords, Version now) {
        int old = Position.address(position);
        int size = editions.there().dataEnd(position) - position;
        for (int address : newWords) {
            OptionalInt there = editions.now().seenFrom(now.entry(), address);
            boolean candidate = there.isPresent()
                    && editions.now().hasByteAt(there.getAsInt())
                    && !editions.after().isCode(there.getAsInt());
            if (candidate && data.isSameNameless(new Twin(position, there.getAsInt()))) {
                moves.add(new Move(old, old + size, address - old));
                return;
            }
        }
        if (newWords.contains(old) && editions.before().isTable(position)) {
            changedData.add(editions.old().name(position));
        }
    }
}
