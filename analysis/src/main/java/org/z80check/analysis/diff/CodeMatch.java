package org.z80check.analysis.diff;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.map.primitive.IntObjectMap;
import org.z80check.analysis.build.Build;
import org.z80check.analysis.build.Decoded;
import org.z80check.analysis.build.Position;
import org.z80check.analysis.flow.Route;
import org.z80check.analysis.graph.Atlas;
import org.z80check.emulator.isa.Operand;

/** Walks one routine in two builds side by side, to tell whether it has the same instructions and ROM data. */
final class CodeMatch {
    /** A place in the walk. Each side has the routine whose {@link Route} says where it goes on. */
    private record Pace(Twin at, Twin routines) {}

    private final Editions editions;
    private final Twin entry;
    private final Predicate<Twin> areOneRoutine;
    private final Set<Twin> seen = new HashSet<>();
    private final Deque<Pace> pending = new ArrayDeque<>();
    private final MutableList<List<Decoded>> instructions = Lists.mutable.empty();
    private final MutableList<List<Decoded>> withOperands = Lists.mutable.empty();
    private final MutableList<Twin> callees = Lists.mutable.empty();
    private final IdentityHashMap<Route, List<IntObjectMap<MutableIntList>>> edges = new IdentityHashMap<>();

    private CodeMatch(Editions editions, Twin entry, Predicate<Twin> areOneRoutine) {
        this.editions = editions;
        this.entry = entry;
        this.areOneRoutine = areOneRoutine;
    }

    /**
     * If the two are the same, it gives the routines that they lead to. {@code areOneRoutine} judges  two callees.
     */
    static Optional<ImmutableList<Twin>> of(Editions editions, Twin entry, Predicate<Twin> areOneRoutine) {
        return new CodeMatch(editions, entry, areOneRoutine).match();
    }

    private Optional<ImmutableList<Twin>> match() {
        seen.add(entry);
        for (pending.add(new Pace(entry, entry)); !pending.isEmpty(); ) {
            if (!step(pending.remove())) {
                return Optional.empty();
            }
        }
        OperandMatch operands = new OperandMatch(editions, entry);
        boolean same = withOperands.allSatisfy(pair -> operands.areSame(pair.get(0), pair.get(1), instructions))
                && operands.routines().allSatisfy(areOneRoutine::test)
                && new Footprints(editions, entry).areSame();
        return same
                ? Optional.of(callees.withAll(operands.routines()).distinct().toImmutable())
                : Optional.empty();
    }

    private boolean step(Pace pace) {
        Optional<Decoded> first = editions.old().decode(pace.at().old());
        Optional<Decoded> second = editions.now().decode(pace.at().now());
        if (first.isEmpty() || second.isEmpty()) {
            return first.isEmpty() && second.isEmpty() && editions.isSameOutside(pace.at());
        }
        Decoded old = first.get();
        Decoded now = second.get();
        if (!old.form().equals(now.form())
                || editions.isSetAside(pace.at(), old.form().length())) {
            return false;
        }
        instructions.add(List.of(old, now));
        List<IntObjectMap<MutableIntList>> oldEdges =
                edges(editions.before(), pace.routines().old());
        List<IntObjectMap<MutableIntList>> newEdges =
                edges(editions.after(), pace.routines().now());
        boolean spellsTarget = old.has(Operand.Kind.RELATIVE)
                || (old.has(Operand.Kind.WORD)
                        && old.targets().contains(old.operand())
                        && !old.form().mnemonic().equals("ld"));
        if (!spellsTarget) {
            withOperands.add(List.of(old, now));
        } else if (!isSameTarget(old, now)) {
            return false;
        }
        for (int kind = 0; kind < 2; kind++) {
            boolean call = kind == 1;
            IntList from =
                    ordered(editions.before(), editions.now(), old, targets(editions.before(), old, oldEdges, call));
            IntList to = ordered(editions.after(), editions.old(), now, targets(editions.after(), now, newEdges, call));
            if (from.size() != to.size()
                    || !IntStream.range(0, from.size())
                            .allMatch(i -> follow(new Twin(from.get(i), to.get(i)), pace, call))) {
                return false;
            }
        }
        return true;
    }

    /** A target that is followed is compared where it lands. One in a bank that is not known has only its address to go by. */
    private boolean isSameTarget(Decoded old, Decoded now) {
        int before = old.targets().get(0);
        int after = now.targets().get(0);
        if (old.behaviour().isConditional() && (before == old.nextAddress()) != (after == now.nextAddress())) {
            return false;
        }
        Route route = editions.before().traits(entry.old()).route();
        boolean followed = editions.old().seenFrom(old.position(), before).isPresent()
                || Stream.of(route.calls(), route.jumps())
                        .anyMatch(all -> all.anySatisfy(edge ->
                                Route.from(edge) == old.position() && Position.address(Route.to(edge)) == before));
        Optional<Twin> label = followed ? Optional.empty() : editions.labelled(old.position(), before, after);
        label.filter(twin ->
                        editions.before().has(twin.old()) && editions.after().has(twin.now()))
                .ifPresent(callees::add);
        return followed
                || label.isPresent()
                || (before == after
                        && editions.old()
                                .candidates(before)
                                .allSatisfy(at ->
                                        editions.old().labels().namesAt(at).isEmpty()));
    }

    private boolean follow(Twin to, Pace pace, boolean call) {
        boolean oldRoutine = editions.before().has(to.old());
        boolean newRoutine = editions.after().has(to.now());
        if (to.equals(entry) && !call) {
            return true;
        } else if (oldRoutine && newRoutine) {
            callees.add(to);
            return areOneRoutine.test(to);
        } else if (call) {
            return !oldRoutine && !newRoutine && editions.isSameOutside(to);
        }
        if (seen.add(to)) {
            pending.add(new Pace(
                    to,
                    new Twin(
                            oldRoutine ? to.old() : pace.routines().old(),
                            newRoutine ? to.now() : pace.routines().now())));
        }
        return true;
    }

    /** Where an instruction was seen to go, and where its bytes say that it can. A path may have been given up. */
    private static IntList targets(Atlas atlas, Decoded from, List<IntObjectMap<MutableIntList>> edges, boolean call) {
        IntList seen = edges.get(call ? 1 : 0).getIfAbsent(from.position(), IntLists.mutable::empty);
        IntStream spelled = from.targets().primitiveStream();
        if (from.isCall()) {
            OptionalInt callee =
                    atlas.build().seenFrom(from.position(), from.targets().get(0));
            boolean unmet = !edges.get(1).containsKey(from.position())
                    && callee.stream().anyMatch(atlas::has);
            boolean goesOn = from.behaviour().isConditional()
                    || (unmet && atlas.traits(callee.getAsInt()).comesBack());
            spelled = call
                    ? spelled.limit(unmet ? 1 : 0)
                    : IntStream.of(from.nextAddress()).limit(goesOn ? 1 : 0);
        } else if (call) {
            return seen;
        }
        return IntLists.mutable
                .withAll(spelled.filter(address -> seen.noneSatisfy(at -> Position.address(at) == address))
                        .flatMap(address -> atlas.build().seenFrom(from.position(), address).stream())
                        .distinct())
                .withAll(seen);
    }

    /** The next instruction first, then the labels that both builds have, by name, then the rest as they lie. */
    private static IntList ordered(Atlas atlas, Build other, Decoded from, IntList targets) {
        Function<Integer, String> name = position -> atlas.build()
                .labels()
                .namesAt(position)
                .select(each -> other.labels().find(each).isPresent())
                .minOptional()
                .orElse("");
        return targets.collect(position -> position)
                .toSortedList(Comparator.<Integer, Boolean>comparing(
                                position -> Position.address(position) != from.nextAddress())
                        .thenComparing(name))
                .collectInt(position -> position);
    }

    private List<IntObjectMap<MutableIntList>> edges(Atlas atlas, int routine) {
        return edges.computeIfAbsent(
                atlas.traits(routine).route(),
                route -> List.of(Route.targets(route.jumps()), Route.targets(route.calls())));
    }
}
