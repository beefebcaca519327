package org.z80check.proof.symbolic;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.isa.Register;

/** The paths that wait to run. Those that come to one point are joined there. */
final class WaitingPaths {
    /** What large states cost, in the time that copying one cell takes. */
    private static final long CELLS_COPIED_PER_STEP = 4_000;

    private static final long COPIES_PER_CELL_JOINED = 10;
    private static final long COPIES_PER_CHOICE = 150;
    private static final long COPIES_PER_ADDRESS = 1_000;

    /** Paths join when they agree on all of this. The lowest runs first. */
    private record Point(ImmutableIntList ranks, ImmutableIntList rest) implements Comparable<Point> {
        @Override
        public int compareTo(Point other) {
            int order = Arrays.compare(ranks.toArray(), other.ranks.toArray());
            return order != 0 ? order : Arrays.compare(rest.toArray(), other.rest.toArray());
        }
    }

    private final SymbolicBus.World world;
    private final Optional<Waits> waits;
    private final Predicate<State> isInHandler;
    private final NavigableMap<Point, Rendezvous> waiting = new TreeMap<>();
    private long copies;
    private @Nullable Staggering staggering;
    private @Nullable Latecomers latecomers;

    WaitingPaths(SymbolicBus.World world, Optional<Waits> waits, Predicate<State> isInHandler) {
        this.world = world;
        this.waits = waits;
        this.isInHandler = isInHandler;
    }

    void stagger(Staggering loops) {
        staggering = loops;
    }

    boolean isEmpty() {
        return waiting.isEmpty() && latecomers == null;
    }

    State next() {
        if (waiting.isEmpty()) {
            State rest = requireNonNull(latecomers).rest();
            latecomers = null;
            return rest;
        }
        State state = waiting.pollFirstEntry().getValue().state();
        if (staggering != null && latecomers == null) {
            latecomers = staggering.at(state).orElse(null);
            state = latecomers == null ? state : latecomers.release();
        }
        if (latecomers != null && point(state, 0).equals(point(latecomers.start(), 0))) {
            copies += COPIES_PER_CHOICE * latecomers.admit(state, world);
            latecomers = latecomers.isEmpty() ? null : latecomers;
        }
        return state;
    }

    void clear() {
        latecomers = null;
        waiting.clear();
    }

    void add(State state, int rank) {
        Rendezvous there = waiting.putIfAbsent(point(state, rank), new Rendezvous(state));
        if (there != null) {
            join(there, state);
        }
    }

    boolean hasCompanyFor(State state, int rank) {
        return waiting.containsKey(point(state, rank));
    }

    /** Joins another path into one that is running, and says whether they were at one point. */
    boolean joins(State running, State other) {
        boolean meet = point(other, 0).equals(point(running, 0));
        if (meet) {
            join(new Rendezvous(running), other);
        }
        return meet;
    }

    State fork(State state, Expr condition) {
        copies += state.stores.size();
        return state.fork(condition);
    }

    /** What copying, joining and accesses to many addresses have been worth. */
    long steps() {
        return (copies + COPIES_PER_ADDRESS * world.paths().addressesTried()) / CELLS_COPIED_PER_STEP;
    }

    private Point point(State state, int rank) {
        Expr sp = state.get(Register.SP);
        ImmutableIntList rest = IntLists.immutable
                .of(state.pc, isInHandler.test(state) ? 0 : 1, sp.isConstant() ? (int) sp.min() : -1, state.noiseReads)
                .newWithAll(state.banks);
        ImmutableIntList ranks = state.frames.collectInt(State.Frame::rank).newWith(rank);
        return new Point(waits.map(each -> each.order(state, ranks)).orElse(ranks), rest);
    }

    private void join(Rendezvous kept, State other) {
        copies += COPIES_PER_CELL_JOINED * other.stores.size() + COPIES_PER_CHOICE * kept.admit(other, world);
    }
}
