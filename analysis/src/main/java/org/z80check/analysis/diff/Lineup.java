package org.z80check.analysis.diff;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.z80check.analysis.build.Build;
import org.z80check.analysis.graph.Atlas;
import org.z80check.emulator.isa.Operand;

/** Says which routine of the new build each of the old one's is, and which of them have the same code. */
final class Lineup {
    private final Editions editions;
    private final MutableIntIntMap newByOld = IntIntMaps.mutable.empty();
    private final MutableIntIntMap oldByNew = IntIntMaps.mutable.empty();
    private final Map<Twin, Optional<ImmutableList<Twin>>> matches = new HashMap<>();
    private final Deque<Twin> pending = new ArrayDeque<>();
    private final Set<List<?>> oldShapes = new HashSet<>();
    private final Set<List<?>> newShapes = new HashSet<>();

    Lineup(Editions editions) {
        this.editions = editions;
        Atlas before = editions.before();
        Atlas after = editions.after();
        MutableList<Twin> labelled = labelled(editions, before.entries());
        // No code is matched until every label has its routine.
        labelled.each(twin -> {
            if (!oldByNew.containsKey(twin.now())) {
                pair(twin);
            }
        });
        labelled.each(this::pair);
        before.entries()
                .select(old -> before.isStart(old) && after.isStart(old))
                .each(old -> pair(new Twin(old, old)));
        before.entries().reject(newByOld::containsKey).each(old -> oldShapes.add(shape(before, old)));
        after.entries().reject(oldByNew::containsKey).each(now -> newShapes.add(shape(after, now)));
        MutableList<Twin> changed = Lists.mutable.empty();
        while (!pending.isEmpty() || changed.notEmpty()) {
            if (pending.isEmpty()) {
                pairCallees(changed.remove(0));
            } else {
                Twin twin = pending.remove();
                match(twin)
                        .ifPresentOrElse(
                                callees -> callees.select(this::isNameless).each(this::pair), () -> changed.add(twin));
            }
        }
    }

    OptionalInt oldOf(int now) {
        return oldByNew.containsKey(now) ? OptionalInt.of(oldByNew.get(now)) : OptionalInt.empty();
    }

    OptionalInt newOf(int old) {
        return newByOld.containsKey(old) ? OptionalInt.of(newByOld.get(old)) : OptionalInt.empty();
    }

    /** Those whose label shares a routine with another in only one of the builds, and stands for other code than it did. */
    ImmutableList<Twin> regrouped() {
        return labelled(editions, editions.before().entries().reject(newByOld::containsKey))
                .withAll(
                        labelled(editions.reversed(), editions.after().entries().reject(oldByNew::containsKey))
                                .collect(twin -> new Twin(/* old= */ twin.now(), /* now= */ twin.old())))
                .distinct()
                .select(twin -> match(twin).isEmpty())
                .toImmutable();
    }

    /** Each of some old routines with the first new one that has a label of its own. */
    private static MutableList<Twin> labelled(Editions editions, IntList entries) {
        return entries.flatCollect(
                old -> editions.there()
                        .labels(old)
                        .filter(editions.after()::has)
                        .limit(1)
                        .mapToObj(now -> new Twin(old, now))
                        .toList(),
                Lists.mutable.empty());
    }

    /** The routines that one leads to, if it is unchanged itself. */
    Optional<ImmutableList<Twin>> calleesIfUnchanged(Twin twin) {
        return matches.getOrDefault(twin, Optional.empty());
    }

    /** Whether two routines are unchanged, with all that they lead to. */
    boolean isWhollyUnchanged(Twin twin) {
        Set<Twin> seen = new HashSet<>(Set.of(twin));
        for (Deque<Twin> open = new ArrayDeque<>(seen); !open.isEmpty(); ) {
            Optional<ImmutableList<Twin>> callees = calleesIfUnchanged(open.pop());
            if (callees.isEmpty()) {
                return false;
            }
            callees.get().select(seen::add).each(open::add);
        }
        return true;
    }

    private Optional<ImmutableList<Twin>> match(Twin twin) {
        if (!matches.containsKey(twin)) {
            // Renamed routines may call one another, and are the same unless something else tells them apart.
            matches.put(twin, Optional.of(Lists.immutable.empty()));
            matches.put(twin, CodeMatch.of(editions, twin, this::areOneRoutine));
        }
        return calleesIfUnchanged(twin);
    }

    /** A routine that has a new name must have its old code. One with no name may have changed, unless it is still there unchanged. */
    private boolean areOneRoutine(Twin twin) {
        if (newByOld.containsKey(twin.old()) || oldByNew.containsKey(twin.now())) {
            // Two labels may be on one routine in only one of the builds.
            return newByOld.getIfAbsent(twin.old(), -1) == twin.now()
                    || (editions.shareLabel(twin.old(), twin.now())
                            && match(twin).isPresent());
        } else if (!isNameless(twin)) {
            return match(twin).isPresent();
        }
        List<?> old = shape(editions.before(), twin.old());
        List<?> now = shape(editions.after(), twin.now());
        return old.equals(now) || (!newShapes.contains(old) && !oldShapes.contains(now));
    }

    /** The nameless callees of a changed routine are told by their code, or else by their order. */
    private void pairCallees(Twin caller) {
        Supplier<IntList> olds = () -> editions.before()
                .body(caller.old())
                .callees()
                .select(old ->
                        editions.before().has(old) && !newByOld.containsKey(old) && isNameless(editions.old(), old));
        Supplier<IntList> news = () -> editions.after()
                .body(caller.now())
                .callees()
                .select(now ->
                        editions.after().has(now) && !oldByNew.containsKey(now) && isNameless(editions.now(), now));
        olds.get()
                .each(old -> news.get()
                        .select(now -> shape(editions.before(), old).equals(shape(editions.after(), now)))
                        .each(now -> pair(new Twin(old, now))));
        IntList old = olds.get();
        IntList now = news.get();
        if (old.size() == now.size()) {
            IntStream.range(0, old.size())
                    .mapToObj(i -> new Twin(old.get(i), now.get(i)))
                    .filter(this::areOneRoutine)
                    .forEach(this::pair);
        }
    }

    private void pair(Twin twin) {
        if (!newByOld.containsKey(twin.old()) && !oldByNew.containsKey(twin.now())) {
            newByOld.put(twin.old(), twin.now());
            oldByNew.put(twin.now(), twin.old());
            pending.add(twin);
        } else if (!matches.containsKey(twin)) {
            match(twin);
        }
    }

    private boolean isNameless(Twin twin) {
        return isNameless(editions.old(), twin.old()) && isNameless(editions.now(), twin.now());
    }

    private static boolean isNameless(Build build, int position) {
        return build.labels().namesAt(position).isEmpty();
    }

    /** Its instructions, without the operands that can be addresses. */
    private static List<?> shape(Atlas atlas, int entry) {
        return atlas.body(entry)
                .instructions()
                .collect(position -> atlas.build()
                        .decode(position)
                        .map(code -> List.of(
                                code.form(),
                                code.has(Operand.Kind.WORD) || code.has(Operand.Kind.ADDRESS) ? 0 : code.operand())))
                .castToList();
    }
}
