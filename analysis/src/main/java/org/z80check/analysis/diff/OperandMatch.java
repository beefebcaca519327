package org.z80check.analysis.diff;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.z80check.analysis.build.Decoded;
import org.z80check.analysis.build.Position;
import org.z80check.analysis.flow.Locations;
import org.z80check.analysis.flow.Route;
import org.z80check.analysis.flow.Usage;
import org.z80check.analysis.graph.Atlas;
import org.z80check.emulator.isa.Operand;
import org.z80check.emulator.program.Span;

/** Tells whether the operands of one routine in two builds differ only in where things lie. */
final class OperandMatch {
    private static final int NEAR = 0x100;
    private static final int NEIGHBOURS = 16;

    private final Editions editions;
    private final DataMatch data;
    private final Route oldRoute;
    private final Route newRoute;
    private final Usage usage;
    private final MutableList<Twin> routines = Lists.mutable.empty();

    OperandMatch(Editions editions, Twin entry) {
        this.editions = editions;
        data = new DataMatch(editions);
        oldRoute = editions.before().traits(entry.old()).route();
        newRoute = editions.after().traits(entry.now()).route();
        usage = editions.before().traits(entry.old()).usage();
    }

    /** The routines whose addresses the operands have turned out to be. */
    ImmutableList<Twin> routines() {
        return routines.toImmutable();
    }

    /** {@code all} has each pair of the routine's instructions. The targets of jumps and calls are not looked at. */
    boolean areSame(Decoded old, Decoded now, ListIterable<List<Decoded>> all) {
        Optional<String> undefined =
                editions.old().undefinedAt(old.position() + old.form().length() - 1);
        if (undefined.isPresent() && !old.has(Operand.Kind.ADDRESS)) {
            return editions.old()
                    .line(old.position())
                    .text()
                    .equals(editions.now().line(now.position()).text());
        }
        if ((old.has(Operand.Kind.ADDRESS) || old.has(Operand.Kind.WORD))
                && editions.there().isRebanked(old.operand())
                && all.noneSatisfy(pair -> Spelling.of(editions.old(), pair.get(0))
                        .filter(Spelling::isBank)
                        .isPresent())) {
            return false;
        }
        Optional<Boolean> bySource = bySource(old, now);
        if (bySource.isPresent()) {
            return bySource.get();
        } else if (old.has(Operand.Kind.HIGH_PAGE)) {
            return isSameVariable(0xFF00 + old.operand(), 0xFF00 + now.operand());
        } else if (old.has(Operand.Kind.ADDRESS)) {
            return isSameAddress(old, now);
        } else if (old.has(Operand.Kind.WORD)) {
            return isSameWord(old, now) || holdsBank(old, now, all);
        }
        boolean samePlace = !old.has(Operand.Kind.INDEXED) || (byte) old.operand() == (byte) now.operand();
        return old.operand() == now.operand()
                || (old.has(Operand.Kind.BYTE) && samePlace && isPartOfAddress(old, now, all));
    }

    /** It gives nothing where the lines leave it open. */
    private Optional<Boolean> bySource(Decoded old, Decoded now) {
        if (old.operand() != now.operand()
                && (Spelling.isNumber(editions.old(), old) || Spelling.isNumber(editions.now(), now))) {
            return Optional.of(false);
        }
        Optional<Spelling> before = Spelling.of(editions.old(), old);
        Optional<Spelling> after = Spelling.of(editions.now(), now);
        int own = before.map(spelling -> spelling.label(editions.old()).orElse(-1))
                .orElse(-1);
        int other =
                after.map(spelling -> spelling.label(editions.now()).orElse(-1)).orElse(-1);
        if (own < 0 || other < 0) {
            return Optional.empty();
        } else if (editions.there().isAstray(own) && !before.equals(after)) {
            return Optional.of(false);
        } else if (before.get().isBank() && after.get().isBank()) {
            return Optional.of(
                    before.equals(after) || (old.operand() == now.operand() && !editions.isRespelled(old, now)));
        } else if (before.equals(after)) {
            // The program's own bytes must be compared too, and so must the variable that an offset leads to.
            return Optional.of(true)
                    .filter(unused -> !editions.old().hasByteAt(own)
                            && !old.has(Operand.Kind.ADDRESS)
                            && !old.has(Operand.Kind.HIGH_PAGE));
        }
        return Optional.of(false).filter(unused -> editions.isRespelled(old, now));
    }

    private boolean isSameVariable(int old, int now) {
        return editions.there().cell(old) == now && (editions.there().isShared(old) || old == now);
    }

    private boolean isSameAddress(Decoded old, Decoded now) {
        OptionalInt position = editions.old().seenFrom(old.position(), old.operand());
        if (!editions.old().isRom(editions.old().position(0, old.operand()))) {
            return isSameVariable(old.operand(), now.operand())
                    && isSameConstant(new Twin(old.operand(), now.operand()));
        }
        boolean read =
                position.isPresent() && oldRoute.tables().anySatisfy(table -> table.contains(position.getAsInt()));
        OptionalInt there = editions.now().seenFrom(now.position(), now.operand());
        Optional<Twin> label = editions.labelled(old.position(), old.operand(), now.operand());
        boolean stores = old.form().operands().getFirst().kind() == Operand.Kind.ADDRESS;
        if (position.isEmpty() && !stores) {
            // Any bank that has a label there may be the one that the caller has chosen.
            IntList named = editions.old()
                    .candidates(old.operand())
                    .select(at -> editions.old().labels().around(at).isPresent()
                            && !editions.before().isCode(at));
            if (named.anySatisfy(at -> editions.old().labels().around(at).stream()
                    .anyMatch(whole -> editions.there().label(whole.start()).stream()
                            .anyMatch(start -> Position.address(start + at - whole.start()) == now.operand()
                                    && !data.isSame(new Span(at, 1), new Span(start + at - whole.start(), 1)))))) {
                return false;
            }
        }
        return (read
                        && there.isPresent()
                        && data.isSame(new Span(position.getAsInt(), 1), new Span(there.getAsInt(), 1)))
                || (old.operand() == now.operand() && (stores || !isTraded(old)))
                || label.isPresent();
    }

    /** Outside ROM, a byte that nothing writes is a constant. */
    private boolean isSameConstant(Twin cell) {
        return !editions.old().hasByteAt(cell.old())
                || editions.before().isPatched(cell.old())
                || editions.before().isCode(cell.old())
                || data.isSame(cell);
    }

    private boolean isSameWord(Decoded old, Decoded now) {
        int before = old.operand();
        int after = now.operand();
        Optional<Twin> label = editions.labelled(old.position(), before, after);
        if (label.isPresent()) {
            return isSameThing(label.get());
        }
        boolean variable = !editions.old().isRom(editions.old().position(0, before))
                && !editions.old().hasByteAt(before);
        if (variable || editions.before().isPatched(before)) {
            boolean touched = IntStream.rangeClosed(Math.max(0, before - 1), Math.min(0xFFFF, before + 1))
                    .anyMatch(at -> usage.reads().get(Locations.cell(at))
                            || usage.changes().get(Locations.cell(at)));
            // A number that is no address stays, and one that is used as an address moves with its variable.
            return before == after
                    ? !isTraded(old) && (!touched || editions.there().cell(before) == before)
                    : (touched || (before < 0xFF00 && before >= 0x8000))
                            && (isSameVariable(before, after)
                                    || isSameVariable(before + 1 & 0xFFFF, after + 1 & 0xFFFF)
                                    || isSameVariable(before - 1 & 0xFFFF, after - 1 & 0xFFFF));
        }
        OptionalInt from = editions.old().seenFrom(old.position(), before);
        OptionalInt to = editions.now().seenFrom(now.position(), after);
        if (before == after) {
            return !isTraded(old);
        }
        return isNearTable(before, after)
                || editions.holding(before, after).filter(data::isSame).isPresent()
                || (from.isPresent() && to.isPresent() && isSameUnlabelled(new Twin(from.getAsInt(), to.getAsInt())))
                || (from.isPresent() && before >= NEAR && movesWithData(from.getAsInt(), after - before));
    }

    private boolean movesWithData(int position, int distance) {
        return editions.dataNear(position)
                .anyMatch(thing -> thing.now() - thing.old() == distance && data.isSame(thing));
    }

    private boolean isTraded(Decoded old) {
        return editions.traded(old.position(), old.operand()).isPresent() && !Spelling.isNumber(editions.old(), old);
    }

    private boolean isSameThing(Twin thing) {
        if (editions.before().has(thing.old()) && editions.after().has(thing.now())) {
            routines.add(thing);
            return true;
        }
        return !editions.old().hasByteAt(thing.old())
                || editions.before().isPatched(thing.old())
                || editions.before().isCode(thing.old())
                || data.isSame(thing);
    }

    /** Its tables are compared by what it reads, so an address that leads to one need only move with it. */
    private boolean isNearTable(int before, int after) {
        return oldRoute.tables().size() == newRoute.tables().size()
                && oldRoute.tables().zip(newRoute.tables()).anySatisfy(pair -> {
                    int offset = Position.address(pair.getOne().start()) - before;
                    return Math.abs(offset) <= NEAR
                            && offset == Position.address(pair.getTwo().start()) - after
                            && data.isSame(pair.getOne(), pair.getTwo());
                });
    }

    private boolean isSameUnlabelled(Twin thing) {
        Atlas before = editions.before();
        Atlas after = editions.after();
        if (before.isCode(thing.old()) || after.isCode(thing.now())) {
            boolean routine = before.has(thing.old()) && after.has(thing.now());
            return routine
                    ? isSameThing(thing)
                    : before.isComputedTarget(thing.old())
                            && after.isComputedTarget(thing.now())
                            && editions.there().label(thing.old()).isEmpty()
                            && editions.back().label(thing.now()).isEmpty();
        }
        // A round number is far more likely to be a count than the address of something with no name.
        return Position.address(thing.old()) >= NEAR && data.isSameNameless(thing);
    }

    /** A byte can be half of an address that a neighbour has the rest of, the page of an aligned table, or a bank's number. */
    private boolean isPartOfAddress(Decoded old, Decoded now, ListIterable<List<Decoded>> all) {
        int before = old.immediate().orElseThrow();
        int after = now.immediate().orElseThrow();

        for (List<Decoded> pair : all) {
            Decoded one = pair.get(0);
            Decoded other = pair.get(1);
            boolean near = one.position() != old.position() && Math.abs(one.position() - old.position()) <= NEIGHBOURS;
            if (near && one.has(Operand.Kind.BYTE)) {
                int half = one.immediate().orElseThrow();
                int newHalf = other.immediate().orElseThrow();
                if (isAddress(old, half << 8 | before, newHalf << 8 | after)
                        || isAddress(old, before << 8 | half, after << 8 | newHalf)) {
                    return true;
                }
            }
        }
        return isBank(old, before, after, all)
                || (isLabel(old, before << 8, after << 8) && before >= 0x40)
                || (isNearTable(before << 8, after << 8)
                        && oldRoute.tables().anySatisfy(table -> Position.address(table.start()) == before << 8));
    }

    /** A pair may be loaded with a bank's number in one half, and a count or nothing in the other. */
    private boolean holdsBank(Decoded old, Decoded now, ListIterable<List<Decoded>> all) {
        return IntStream.of(0, 8)
                .anyMatch(shift -> ((old.operand() ^ now.operand()) & ~(0xFF << shift)) == 0
                        && isBank(old, old.operand() >> shift & 0xFF, now.operand() >> shift & 0xFF, all));
    }

    /** The routine must name something in that bank nearby, or else switch to a bank that has moved as a whole. */
    private boolean isBank(Decoded from, int before, int after, ListIterable<List<Decoded>> all) {
        if (Spelling.of(editions.old(), from)
                .filter(spelling -> !spelling.mentionsBank())
                .isPresent()) {
            return false;
        }
        boolean switched = oldRoute.bankNumbers().contains(before)
                && newRoute.bankNumbers().contains(after);
        Optional<Twin> nearest = all
                .select(pair ->
                        pair.get(0).has(Operand.Kind.WORD) || pair.get(0).has(Operand.Kind.ADDRESS))
                .select(pair -> switched
                        || (Math.abs(pair.get(0).position() - from.position()) <= NEIGHBOURS
                                && !pair.get(0).isCall()))
                .toSortedListBy(pair -> Math.abs(pair.get(0).position() - from.position()))
                .stream()
                .flatMap(pair -> editions
                        .inBanks(
                                before,
                                pair.get(0).operand(),
                                after,
                                pair.get(1).operand())
                        .stream())
                .findFirst();
        return editions.there().hasChangedBank(before, after)
                && nearest.map(this::isSameThing)
                        .orElse(switched && editions.there().isRenumbered(before, after));
    }

    /** Any two bytes make a word, so one with no label must be near what the routine reads. */
    private boolean isAddress(Decoded from, int before, int after) {
        return isLabel(from, before, after) || (before >= NEAR && isNearTable(before, after));
    }

    private boolean isLabel(Decoded from, int before, int after) {
        return before >= NEAR
                && editions.labelled(from.position(), before, after)
                        .filter(this::isSameThing)
                        .isPresent();
    }
}
