package org.z80check.analysis.flow;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.factory.primitive.LongSets;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.eclipse.collections.api.set.primitive.MutableLongSet;
import org.z80check.analysis.result.HazardKind;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.program.Span;

/** What has been seen so far, on any path through one routine. */
final class Sightings {
    private static final int MOST_GAPS = 8;

    /** A value that an instruction has a use for: to branch on, as an address, or to hand to the outside. */
    record Sink(Expr value, int site) {}

    final List<Sink> sinks = new ArrayList<>();
    final List<Sink> leaks = new ArrayList<>();

    /** The values that went into cells, and those cells. They count only where a path does not return. */
    final List<Sink> stored = new ArrayList<>();

    final BitSet written = new BitSet();
    final BitSet reads = new BitSet();
    final BitSet changes = new BitSet();

    /** Each cell that an access names, whatever comes of it. */
    final BitSet named = new BitSet();

    final MutableLongSet origins = LongSets.mutable.empty();
    final MutableIntSet spelled = IntSets.mutable.empty();
    final Set<PointerUse> pointers = new LinkedHashSet<>();
    final MutableIntSet pointerSites = IntSets.mutable.empty();
    final MutableIntSet instructions = IntSets.mutable.empty();
    final MutableLongSet jumps = LongSets.mutable.empty();
    final MutableLongSet calls = LongSets.mutable.empty();
    final MutableIntSet exposedTo = IntSets.mutable.empty();
    final MutableIntSet exits = IntSets.mutable.empty();
    final MutableIntSet reached = IntSets.mutable.empty();
    final MutableIntSet walks = IntSets.mutable.empty();
    final MutableIntSet lostAt = IntSets.mutable.empty();
    final MutableIntSet bankNumbers = IntSets.mutable.empty();
    final MutableIntSet storedBytes = IntSets.mutable.empty();
    final Set<Gap> gaps = new LinkedHashSet<>();
    final MutableList<Suspicion> suspicions = Lists.mutable.empty();
    private final Map<Long, Span> tables = new LinkedHashMap<>();

    long work;
    int deepest;
    boolean bottomless;
    boolean escapes;
    boolean switchesRam;
    boolean needsCaller;

    /** Whether it has a loop, or an address or a bank that is not constant. */
    boolean varies;

    void use(Expr value, int site) {
        if (!value.isConstant()) {
            sinks.add(new Sink(value, site));
        }
    }

    void gap(int site, String reason) {
        if (gaps.size() < MOST_GAPS) {
            gaps.add(new Gap(site, reason));
        }
    }

    void suspect(HazardKind kind, int site, String summary, Strand strand) {
        Expr enabled = kind == HazardKind.INTERRUPT_UNSAFE ? Register.IFF1.variable() : Expr.ONE;
        if (!strand.doubtful) {
            suspicions.add(new Suspicion(
                    kind, site, summary, strand.level, strand.guard.holds().and(enabled)));
        }
    }

    void walk(int site, int start) {
        tables.put(Route.edge(~site, start), new Span(start, 0));
    }

    /** What one instruction reads of one labelled stretch is one table. */
    void table(int site, int stretch, Span read) {
        tables.merge(Route.edge(site, stretch), read, (one, other) -> {
            int start = Math.min(one.start(), other.start());
            return new Span(start, Math.max(one.end(), other.end()) - start);
        });
    }

    Route route() {
        return new Route(
                jumps.toImmutable(),
                calls.toImmutable(),
                exposedTo.toImmutable(),
                exits.toImmutable(),
                lostAt.toImmutable(),
                Lists.immutable.withAll(tables.values()),
                origins.toImmutable(),
                reached.toImmutable(),
                walks.toImmutable(),
                bankNumbers.toImmutable(),
                storedBytes.toImmutable());
    }
}
