package org.z80check.analysis.diff;

import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.z80check.analysis.build.Decoded;
import org.z80check.analysis.build.Labels;
import org.z80check.analysis.build.Position;
import org.z80check.analysis.flow.Care;
import org.z80check.analysis.flow.Followed;
import org.z80check.analysis.flow.Route;
import org.z80check.analysis.graph.Atlas;
import org.z80check.emulator.isa.Operand;
import org.z80check.emulator.program.Span;

/** Tells whether a routine that has the same instructions in two builds also reads the same data and reaches the same variables. */
record Footprints(Editions editions, Twin entry) {
    /** A loop is seldom meant to run on further than this past the thing that it starts in. */
    private static final int FURTHEST = 0x400;

    private static final int FURTHEST_IN_CODE = 0x20;
    private static final int FEWEST_ENTRIES = 64;

    /** A walk that starts below this is from a pointer that is not known, and a record's offset. */
    private static final int LOWEST_TABLE = 0x100;

    boolean areSame() {
        Route old = editions.before().traits(entry.old()).route();
        Route now = editions.after().traits(entry.now()).route();
        boolean same = haveSameTables(old, now)
                && (old.reached().size() != now.reached().size()
                        || old.reached()
                                .allSatisfy(cell ->
                                        now.reached().contains(editions.there().cell(cell))));
        return same && (old.walks().noneSatisfy(this::leadsToChange) || areSameWhenCounted());
    }

    /** The atlas has not counted the passes of any loop, and that is worth doing only where one may run into a change. */
    private boolean leadsToChange(int start) {
        Relocations there = editions.there();
        if (!editions.old().hasByteAt(start)) {
            return Position.bank(start) == 0
                    && there.seam(start)
                            < Math.min(
                                    start + FURTHEST, editions.old().hardware().regionEnd(start));
        }
        DataMatch data = new DataMatch(editions);
        int first = there.dataEnd(start);
        for (int at = first; at < first + FURTHEST && there.dataEnd(at) > at; at = there.dataEnd(at)) {
            int old = at;
            if (there.label(old).stream().anyMatch(now -> !data.isSameItself(new Twin(old, now)))) {
                return true;
            }
        }
        return false;
    }

    private boolean areSameWhenCounted() {
        Followed old = editions.before().follow(entry.old(), Care.USUAL, editions.stop());
        Followed now = editions.after().follow(entry.now(), Care.USUAL, editions.stop());
        return haveSameTables(old.traits().route(), now.traits().route())
                && reachesAll(editions, entry.old(), old, now)
                && reachesAll(editions.reversed(), entry.now(), now, old);
    }

    /** Of the variables that both builds have, and that its walks get to. */
    private static boolean reachesAll(Editions editions, int entry, Followed own, Followed other) {
        IntSet walks = editions.before().traits(entry).route().walks();
        return own.spelled()
                .select(cell -> Position.bank(cell) == 0
                        && !editions.old().hasByteAt(cell)
                        && editions.old().labels().around(cell).isPresent()
                        && editions.there().isShared(cell)
                        && walks.anySatisfy(start -> Math.abs(cell - start) < 2 * FURTHEST))
                .allSatisfy(cell -> other.spelled().contains(editions.there().cell(cell)));
    }

    private boolean haveSameTables(Route oldRoute, Route newRoute) {
        ImmutableList<Span> old = ownTables(editions.before(), entry.old(), oldRoute);
        ImmutableList<Span> now = ownTables(editions.after(), entry.now(), newRoute);
        DataMatch data = new DataMatch(editions);
        return (old.size() == now.size() && old.zip(now).allSatisfy(pair -> data.isSame(pair.getOne(), pair.getTwo())))
                || (areSameByLabel(old, newRoute) && reversed().areSameByLabel(now, oldRoute));
    }

    private Footprints reversed() {
        return new Footprints(editions.reversed(), new Twin(entry.now(), entry.old()));
    }

    /** How much of a table a routine is seen to read can depend on where it lies. Then the whole table must be the same, and a single entry that it reads be the same one. */
    private boolean areSameByLabel(ImmutableList<Span> tables, Route other) {
        Labels theirs = editions.now().labels();
        IntSet starts = other.tables().collectInt(Span::start).toSet();
        IntSet read =
                starts.collectInt(start -> theirs.around(start).map(Span::start).orElse(-1), IntSets.mutable.empty());
        DataMatch data = new DataMatch(editions);
        return tables.allSatisfy(table -> editions.dataAround(table)
                .filter(whole -> read.contains(whole.now()))
                .map(whole -> data.isSame(whole)
                        && (!isOneEntry(table) || starts.contains(whole.now() + table.start() - whole.old())))
                .orElseGet(() -> isPhantom(table, data) || isPastLongTable(table, tables, data)));
    }

    private static boolean isOneEntry(Span table) {
        return table.size() == 1 || table.size() == 2;
    }

    /** Of a pointer that a loop moves, only some bits may be known. It is then seen to read whatever lies there. */
    private boolean isPhantom(Span table, DataMatch data) {
        if (table.size() == 0 && table.start() < LOWEST_TABLE) {
            return true;
        }
        return editions.before().isCode(table.start())
                ? !isNamed(table.start(), FURTHEST_IN_CODE)
                : !isOneEntry(table)
                        && !isNamed(table.start(), FURTHEST)
                        && editions.dataAround(table)
                                .filter(whole -> whole.old() != table.start() && data.isSameItself(whole))
                                .isPresent();
    }

    /** Where each entry of a table has a label, an index is seen to read them one by one, and then whatever follows. */
    private boolean isPastLongTable(Span table, ImmutableList<Span> all, DataMatch data) {
        IntList entries = all.collectInt(Span::start)
                .select(start -> start < table.start() && table.start() - start < FURTHEST)
                .distinct();
        return entries.size() >= FEWEST_ENTRIES
                && editions.there().seam(entries.min()) <= table.start()
                && (editions.before().isCode(table.start())
                        || editions.dataAround(table).filter(data::isSameItself).isPresent());
    }

    /** Whether one of the routine's operands is an address at most so far short of a position. */
    private boolean isNamed(int position, int reach) {
        return editions.before()
                .body(entry.old())
                .instructions()
                .anySatisfy(site -> editions.old().decode(site).stream()
                        .flatMapToInt(Footprints::addressesIn)
                        .map(address -> Position.address(position) - address)
                        .anyMatch(offset -> offset >= -1 && offset < reach));
    }

    private static IntStream addressesIn(Decoded code) {
        return code.has(Operand.Kind.BYTE)
                ? code.immediate().stream().map(page -> page << 8)
                : IntStream.of(code.operand())
                        .filter(unused -> code.form().mnemonic().equals("ld"));
    }

    /** What a callee reads whoever calls it is the callee's. */
    private static ImmutableList<Span> ownTables(Atlas atlas, int entry, Route route) {
        ImmutableList<Span> all = route.tables();
        if (all.isEmpty()) {
            return all;
        }
        MutableList<Span> theirs = atlas.closure(entry)
                .reject(other -> other == entry || atlas.closure(other).contains(entry))
                .flatCollect(other -> atlas.traits(other).route().tables(), Lists.mutable.empty());
        return all.reject(own -> theirs.anySatisfy(other -> other.start() == own.start()
                ? own.size() <= other.size() || own.size() == 1
                : other.contains(own.start()) && own.end() <= other.end()));
    }
}
