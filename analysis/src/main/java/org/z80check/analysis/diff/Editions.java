package org.z80check.analysis.diff;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.z80check.analysis.build.Build;
import org.z80check.analysis.build.Decoded;
import org.z80check.analysis.build.Position;
import org.z80check.analysis.graph.Atlas;
import org.z80check.base.Stop;
import org.z80check.emulator.program.Span;

/** Two builds of one program, and the way from each to the other. The maps keep what {@link DataMatch} has found, each way. */
record Editions(
        Atlas before,
        Atlas after,
        Relocations there,
        Relocations back,
        Map<Twin, Optional<ImmutableList<Twin>>> objects,
        Map<Twin, Optional<ImmutableList<Twin>>> objectsBack,
        Stop stop) {
    static Editions of(Atlas before, Atlas after, Stop stop) {
        List<Relocations> both = Relocations.between(before, after);
        return new Editions(
                before, after, both.get(0), both.get(1), new ConcurrentHashMap<>(), new ConcurrentHashMap<>(), stop);
    }

    Editions reversed() {
        return new Editions(after, before, back, there, objectsBack, objects, stop);
    }

    Build old() {
        return before.build();
    }

    Build now() {
        return after.build();
    }

    /** Whether a source has changed an operand, and only a move of its label has kept the number. */
    boolean isRespelled(Decoded old, Decoded now) {
        Optional<Spelling> before = Spelling.of(old(), old);
        return old.operand() == now.operand()
                && Spelling.of(now(), now)
                        .filter(after -> after.label(now()).isPresent())
                        .filter(after -> !before.equals(Optional.of(after)))
                        .isPresent()
                && before.stream()
                        .flatMapToInt(spelling -> spelling.label(old()).stream())
                        .anyMatch(own -> there.label(own).orElse(own) != own);
    }

    /** The position of what an address means in the old build, if it means something else in the new.  Data seldom names another bank's local label. */
    OptionalInt traded(int from, int address) {
        OptionalInt seen = old().seenFrom(from, address);
        if (seen.isPresent()) {
            return seen.stream().filter(this::isTraded).findFirst();
        }
        IntList all = old().candidates(address);
        return all.anySatisfy(at -> shareLabel(at, at))
                ? OptionalInt.empty()
                : all.primitiveStream()
                        .filter(at -> before.isCode(from)
                                || old().labels().globalAt(at).isPresent())
                        .filter(this::isTraded)
                        .findFirst();
    }

    /** Where each build has a label that the other lacks, the bytes tell a new name from a new thing. */
    private boolean isTraded(int position) {
        if (old().labels().namesAt(position).isEmpty()
                || now().labels().namesAt(position).isEmpty()) {
            return false;
        } else if (there.label(position).isPresent() || back.label(position).isPresent()) {
            return there.label(position).orElse(-1) != position;
        }
        return old().labels().around(position).stream()
                .flatMapToInt(Span::addresses)
                .limit(now().labels().around(position).map(Span::size).orElse(0))
                .anyMatch(at -> old().byteAt(at) != now().byteAt(at));
    }

    /** The labelled data that a position with no label is in, or is just short of, as for an index that counts from 1. */
    Stream<Twin> dataNear(int position) {
        return IntStream.concat(
                        old().labels().around(position).stream().mapToInt(Span::start), IntStream.of(position + 1))
                .filter(start ->
                        old().labels().namesAt(position).isEmpty() && old().hasByteAt(start) && !before.isCode(start))
                .boxed()
                .flatMap(start -> there.label(start).stream().mapToObj(now -> new Twin(start, now)));
    }

    /** The labelled data of both builds that holds some of the old one's bytes. */
    Optional<Twin> dataAround(Span bytes) {
        return old().labels()
                .around(bytes.start())
                .filter(whole -> !before.isCode(whole.start()) && bytes.end() <= whole.end())
                .flatMap(whole -> there.label(whole.start()).stream()
                        .mapToObj(now -> new Twin(whole.start(), now))
                        .findFirst());
    }

    /** What such bytes stand for is not known, so they cannot be called the same. */
    boolean isSetAside(Twin start, int size) {
        return old().setAsideIn(start.old(), size).isPresent()
                || now().setAsideIn(start.now(), size).isPresent();
    }

    /** Whether two positions have a label in common. */
    boolean shareLabel(int old, int now) {
        return old().labels()
                .namesAt(old)
                .anySatisfy(name -> now().labels().find(name).orElse(-1) == now);
    }

    /** Whether two places that are not in the program are one: they have one name, or else one address. */
    boolean isSameOutside(Twin at) {
        return shareLabel(at.old(), at.now())
                || (at.old() == at.now() && old().labels().namesAt(at.old()).isEmpty());
    }

    /**
     * The labelled data in which an address of each build has the same offset. One byte of a number can change just
     * as an address does by chance, so both must have changed.
     */
    Optional<Twin> holding(int old, int now) {
        return old().candidates(old)
                .primitiveStream()
                .filter(unused -> (old ^ now) > 0xFF && ((old ^ now) & 0xFF) != 0)
                .boxed()
                .flatMap(at -> dataAround(new Span(at, 0)).stream())
                .filter(thing -> Position.address(thing.now()) - Position.address(thing.old()) == now - old)
                .findFirst();
    }

    /** The thing with a label in common that an address of each build is in, if it lies in these two banks. */
    Optional<Twin> inBanks(int oldBank, int old, int newBank, int now) {
        int position = Position.of(oldBank, old);
        int there = Position.of(newBank, now);
        if (old < 0 || now < 0 || old().banking().windowAt(old) < 0) {
            return Optional.empty();
        }
        return shareLabel(position, there)
                ? Optional.of(new Twin(position, there))
                : dataAround(new Span(position, 0)).filter(thing -> thing.now() - thing.old() == there - position);
    }

    /** The positions that an address in each build means, if they have a label in common. The bank of {@code from} is the likeliest. */
    Optional<Twin> labelled(int from, int old, int now) {
        IntList likeliest =
                IntLists.mutable.withAll(old().seenFrom(from, old).stream()).withAll(old().candidates(old));
        return likeliest
                .primitiveStream()
                .boxed()
                .flatMap(position -> old().labels().namesAt(position).stream()
                        .flatMapToInt(name -> now().labels().find(name).stream())
                        .filter(there -> Position.address(there) == now)
                        .mapToObj(there -> new Twin(position, there)))
                .findFirst();
    }
}
