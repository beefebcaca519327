package org.z80check.proof.symbolic;

import java.util.Arrays;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.factory.primitive.IntStacks;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.eclipse.collections.api.stack.primitive.MutableIntStack;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Trial;

/**
 * Orders instructions so that paths meet where they join: each comes after those that lead to it, and a loop's body
 * comes before its exits. It affects speed alone, so it may go by the program as assembled.
 */
public final class Ranking {
    /** Code that is found later, behind a call or a computed jump, gets lower ranks, so that it catches up. */
    private static final int RANKS_PER_ROOT = 1 << 17;

    private static final int DEEPEST_NESTING = 32;

    private final IntFunction<int[]> graph;
    private final MutableIntIntMap ranks = IntIntMaps.mutable.empty();
    private final MutableIntIntMap loopEnds = IntIntMaps.mutable.empty();
    private final MutableIntObjectMap<int[]> successors = IntObjectMaps.mutable.empty();
    private final MutableIntIntMap heads = IntIntMaps.mutable.empty();
    private int roots;
    private int next;

    /** {@code graph} gives the instructions that may follow one. A call is followed by what comes after it. */
    public Ranking(IntFunction<int[]> graph) {
        this.graph = graph;
    }

    static Ranking of(Trial trial) {
        Ranking ranking = new Ranking(address -> successors(trial, address));
        ranking.ranks.put(trial.returnAddress(), Integer.MAX_VALUE);
        return ranking;
    }

    public int of(int address) {
        if (!ranks.containsKey(address)) {
            next = -Math.min(++roots, 1 << 13) * RANKS_PER_ROOT;
            rank(postOrder(address, at -> !ranks.containsKey(at), this::successors), 0);
        }
        return ranks.get(address);
    }

    /** A path that goes round a loop again waits until the rest of the body has run. */
    public int ofJump(int from, int to) {
        int end = loopEnds.getIfAbsent(to, Integer.MIN_VALUE);
        return of(to) <= of(from) && of(from) <= end ? end : of(to);
    }

    /** The head of the innermost loop around an instruction that has been ranked, or else the instruction. */
    public int loopAround(int address) {
        return heads.getIfAbsent(address, address);
    }

    /** Whether an instruction is in the loop that has this head. */
    public boolean isWithin(int head, int address) {
        return address == head
                || (of(head) < of(address) && of(address) < loopEnds.getIfAbsent(head, Integer.MIN_VALUE));
    }

    public boolean isHead(int address) {
        return loopEnds.containsKey(address);
    }

    /** Kosaraju's strong components, then again inside each one without its head. */
    private void rank(MutableIntList finished, int nesting) {
        MutableIntSet open = finished.toSet();
        MutableIntObjectMap<MutableIntList> predecessors = IntObjectMaps.mutable.empty();
        finished.each(from -> Arrays.stream(successors(from))
                .forEach(to ->
                        predecessors.getIfAbsentPut(to, IntLists.mutable::empty).add(from)));
        IntFunction<int[]> backward =
                at -> predecessors.getIfAbsent(at, IntLists.mutable::empty).toArray();
        for (int entry : finished.toReversed().toArray()) {
            if (open.contains(entry)) {
                MutableIntSet body = postOrder(entry, open::contains, backward).toSet();
                int head = head(entry, body);
                open.removeAll(body);
                ranks.put(head, next++);
                if (body.size() > 1) {
                    body.each(at -> heads.put(at, head));
                    MutableIntList inner = postOrder(head, body::contains, this::successors);
                    inner.removeAtIndex(inner.size() - 1);
                    if (nesting < DEEPEST_NESTING) {
                        rank(inner, nesting + 1);
                    } else {
                        inner.asReversed().each(at -> ranks.put(at, next++));
                    }
                    loopEnds.put(head, next++);
                }
            }
        }
    }

    /** A plain loop may be entered at a part that some rounds skip. With that as its head, it would look like one loop inside another. */
    private int head(int entry, IntSet body) {
        long waysBack = 0;
        boolean isSkipped = false;
        for (int from : body.toArray()) {
            for (int to : Arrays.stream(successors(from)).filter(body::contains).toArray()) {
                waysBack += to <= from ? 1 : 0;
                isSkipped |= from < entry && entry < to;
            }
        }
        return waysBack == 1 && isSkipped ? body.min() : entry;
    }

    private static MutableIntList postOrder(int root, IntPredicate within, IntFunction<int[]> edges) {
        MutableIntList finished = IntLists.mutable.empty();
        MutableIntSet seen = IntSets.mutable.of(root);
        MutableIntStack path = IntStacks.mutable.of(root);
        while (path.notEmpty()) {
            OptionalInt unseen = Arrays.stream(edges.apply(path.peek()))
                    .filter(to -> within.test(to) && !seen.contains(to))
                    .findFirst();
            if (unseen.isPresent()) {
                seen.add(unseen.getAsInt());
                path.push(unseen.getAsInt());
            } else {
                finished.add(path.pop());
            }
        }
        return finished;
    }

    private int[] successors(int address) {
        return successors.getIfAbsentPutWithKey(address, graph::apply);
    }

    private static int[] successors(Trial trial, int address) {
        MemoryMap memory = trial.memory();
        if (!memory.has(memory.canonical(address), MemoryMap.GIVEN)
                || trial.stubAt(address, memory.initialBank(address)) != null) {
            return new int[0];
        }
        IntUnaryOperator bytes = at -> memory.value(memory.canonical(at));
        Form form = trial.cpu().decode(bytes, address);
        return form.behaviour().flow() == Behaviour.Flow.CALL
                ? new int[] {(address + form.length()) & 0xFFFF}
                : form.fixedTargets(bytes, address);
    }
}
