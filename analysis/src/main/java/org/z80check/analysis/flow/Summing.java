package org.z80check.analysis.flow;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.z80check.analysis.result.CycleRange;
import org.z80check.analysis.result.HazardKind;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.isa.Register;
import org.z80check.proof.symbolic.Elapsed;
import org.z80check.proof.terms.Valuation;

/** Sums up the strands that have left a routine, and what was seen on the way. */
final class Summing {
    private static final int LARGEST_EXACT = 24;
    private static final int MOST_EXACT_CELLS = 24;
    private static final int MOST_POINTER_USES = 48;

    private final Mint mint;
    private final Sightings seen;
    private final Holdings start;
    private final ListIterable<Transfers.Leaving> left;
    private final Map<Expr, Register> markers;
    private final ImmutableList<Register> registers;
    private final List<Sightings.Sink> inRegisters = new ArrayList<>();

    Summing(Run run, Holdings start, ListIterable<Transfers.Leaving> left, Map<Expr, Register> markers) {
        this.start = start;
        this.left = left;
        this.markers = markers;
        mint = run.mint();
        seen = run.seen();
        registers = Locations.registers(run.build().cpu());
    }

    Followed finish() {
        OptionalInt rise = rise();
        Optional<Strand> all = left.collect(Transfers.Leaving::strand).reduce((one, other) -> {
            one.join(other);
            return one;
        });
        MutableIntObjectMap<Leftover> leftovers = IntObjectMaps.mutable.empty();
        BitSet fills = new BitSet();
        all.ifPresent(strand -> settle(strand.holdings, rise.orElse(2), leftovers, fills));
        if (all.isEmpty() || seen.escapes) {
            seen.changes.or(seen.written);
            seen.sinks.addAll(seen.stored);
        }
        BitSet reads = seen.reads;
        reads.or(sources(Lists.mutable.withAll(seen.sinks).withAll(inRegisters)));
        reads.clear(Locations.stack(0), Locations.stack(2));
        Usage usage = new Usage(
                trimmed(reads),
                trimmed(seen.changes),
                trimmed(fills),
                sources(seen.leaks),
                pointers(),
                seen.escapes,
                seen.switchesRam);
        Elapsed elapsed = all.map(strand -> strand.elapsed).orElse(Elapsed.NONE);
        boolean bounded = all.filter(strand -> !strand.endless).isPresent();
        Traits traits = new Traits(
                usage,
                leftovers.toImmutable(),
                rise,
                seen.bottomless ? OptionalInt.empty() : OptionalInt.of(seen.deepest),
                new CycleRange(
                        elapsed.fewest(), bounded ? OptionalLong.of(elapsed.most()) : OptionalLong.empty(), false),
                Lists.immutable.withAll(seen.gaps),
                seen.route(),
                new Traits.Toll(
                        seen.work,
                        seen.instructions.size(),
                        seen.needsCaller,
                        seen.varies
                                && (!bounded
                                        || !seen.gaps.isEmpty()
                                        || usage.pointers().anySatisfy(PointerUse::walks))),
                seen.suspicions.notEmpty());
        Map<Register, Expr> results = new EnumMap<>(Register.class);
        all.ifPresent(strand -> registers.each(register -> results.put(register, strand.holdings.get(register))));
        Map<Expr, Expr> fetched = new LinkedHashMap<>();
        mint.fetched().forEach((value, how) -> fetched.put(value, how.address()));
        return new Followed(
                traits,
                all.map(strand -> strand.guard.holds()).orElse(Expr.ZERO),
                elapsed.total(),
                results,
                fetched,
                seen.suspicions.toImmutable(),
                seen.named,
                seen.spelled,
                seen.pointerSites,
                seen.instructions,
                needs(results));
    }

    /** Where returns disagree, the one that leaves the stack as a plain {@code ret} does is taken to be right. */
    private OptionalInt rise() {
        ListIterable<Transfers.Leaving> usual = left.select(Transfers.Leaving::usual);
        IntList levels = (usual.isEmpty() ? left : usual).collectInt(each -> each.strand().level);
        if (levels.isEmpty()) {
            return OptionalInt.empty();
        }
        int rise = levels.contains(2) && !(seen.escapes && levels.max() > 2) ? 2 : levels.max();
        for (Transfers.Leaving each :
                usual.select(one -> seen.exits.contains(one.site()) && (one.strand().level != rise || rise < 2))) {
            int off = each.strand().level - Math.max(2, rise);
            seen.needsCaller = true;
            seen.suspect(
                    HazardKind.UNBALANCED_STACK,
                    each.site(),
                    "it returns with SP " + Math.abs(off) + (Math.abs(off) == 1 ? " byte too " : " bytes too ")
                            + (off < 0 ? "low" : "high"),
                    each.strand());
        }
        return OptionalInt.of(rise);
    }

    private void settle(Holdings end, int rise, MutableIntObjectMap<Leftover> leftovers, BitSet fills) {
        seen.changes.or(end.touched());
        fills.or(end.filled());
        int cells = 0;
        for (int location : end.listed()) {
            boolean popped = location < 0 || (Locations.isArgument(location) && location < Locations.stack(rise));
            Expr value = end.get(location);
            if (popped || location == Register.SP.slot() || isSame(value, start.get(location))) {
                continue;
            }
            Set<Expr> others = mint.alternatives(value);
            boolean mayKeep = others.removeIf(other -> isSame(other, start.get(location)));
            boolean lost = others.stream().allMatch(mint::isLost);
            if (!lost && (!Locations.isRegister(location) || registers.contains(Register.values()[location]))) {
                seen.changes.set(location);
                others.forEach(other -> (Locations.isRegister(location) ? inRegisters : seen.sinks)
                        .add(new Sightings.Sink(other, left.getFirst().site())));
            }
            fills.set(location, Locations.isCell(location) && !mayKeep);
            if (!others.isEmpty() && (!Locations.isCell(location) || cells++ < MOST_EXACT_CELLS)) {
                leftovers.put(
                        location,
                        isSmall(value)
                                ? new Leftover.Exactly(value)
                                : new Leftover.Roughly(Math.max(0, value.min()), value.max(), mayKeep, lost));
            }
        }
    }

    /** Some ways of putting a byte back, such as packing flags again, show only in its every value. */
    private static boolean isSame(Expr value, Expr before) {
        if (!(before instanceof Variable variable)
                || !(value instanceof Operation)
                || value.depth() > 2 * LARGEST_EXACT) {
            return value.sameAs(before);
        }
        return Walk.variables(List.of(value)).equals(Set.of(variable))
                && LongStream.rangeClosed(before.min(), before.max())
                        .allMatch(each -> new Valuation(Map.of(variable, each), 0).of(value) == each);
    }

    private static boolean isSmall(Expr value) {
        if (value.depth() > LARGEST_EXACT) {
            return false;
        }
        Set<Expr> nodes = Walk.nodes(List.of(value));
        return nodes.size() <= LARGEST_EXACT
                && nodes.stream().noneMatch(node -> node instanceof Variable variable && !variable.hasSlot());
    }

    private static BitSet trimmed(BitSet set) {
        return BitSet.valueOf(set.toLongArray());
    }

    private BitSet sources(List<Sightings.Sink> sinks) {
        BitSet locations = new BitSet();
        Set<Expr> visited = new HashSet<>();
        sinks.forEach(sink -> mint.sources(sink.value(), visited, variable -> {
            if (variable.hasSlot()
                    && (!Locations.isRegister(variable.slot()) || registers.contains(Register.of(variable)))) {
                locations.set(variable.slot());
            }
        }));
        return locations;
    }

    /** An unrolled loop has a use for each pass. Together they are a walk from the first. Lists that are incomplete need only the names. */
    private ImmutableList<PointerUse> pointers() {
        if (seen.pointers.size() <= MOST_POINTER_USES) {
            return Lists.immutable.withAll(seen.pointers);
        }
        Map<List<?>, PointerUse> first = new LinkedHashMap<>();
        seen.pointers.forEach(use -> first.merge(
                List.of(use.write(), use.name(), seen.escapes ? 0 : use.site()),
                use,
                (known, later) -> known.walking()));
        return Lists.immutable.withAll(first.values());
    }

    private Needs needs(Map<Register, Expr> results) {
        Map<Register, Integer> used = new EnumMap<>(Register.class);
        Map<Register, Set<Register>> passedOn = new EnumMap<>(Register.class);
        if (!markers.isEmpty()) {
            Set<Expr> visited = new HashSet<>();
            for (Sightings.Sink sink : Lists.mutable.withAll(seen.sinks).withAll(seen.leaks)) {
                markersIn(sink.value(), visited, register -> used.putIfAbsent(register, sink.site()));
            }
            results.forEach((own, value) -> markersIn(
                    value,
                    new HashSet<>(),
                    register -> passedOn.computeIfAbsent(register, unused -> EnumSet.noneOf(Register.class))
                            .add(own)));
        }
        return new Needs(used, passedOn, !markers.isEmpty());
    }

    private void markersIn(Expr value, Set<Expr> visited, Consumer<Register> visit) {
        mint.sources(
                value,
                visited,
                variable -> Optional.ofNullable(markers.get(variable)).ifPresent(visit));
    }
}
