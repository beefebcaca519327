package org.z80check.workflow.starter;

import java.util.BitSet;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.z80check.analysis.build.Build;
import org.z80check.analysis.flow.Locations;
import org.z80check.analysis.flow.PointerUse;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Garbage;
import org.z80check.emulator.program.Span;
import org.z80check.proof.terms.Valuation;

/**
 * The memory behind a pointer that a routine is given. While the routine is studied, it lies in a {@code zone} of its own.
 *
 * @param holder the {@link Garbage} keys of the pointer's bytes, the low one first
 * @param sure the cells that the analysis can list
 * @param open whether a loop or a wide index takes the routine further than those
 */
record Pointee(Anchor anchor, IntList holder, Span zone, ImmutableList<PointerUse> uses, Touches sure, boolean open) {
    private static final int ZONE = 0x800;
    private static final int PAGE = 0x100;
    private static final int VALUATIONS = 64;

    /** {@code spelling} gives the place of a cell that holds a pointer. */
    static ImmutableList<Pointee> all(Study study, IntFunction<String> spelling) {
        ImmutableList<PointerUse> given = study.usage().pointers().select(Pointee::isBehindHolder);
        ImmutableList<Span> zones = given.isEmpty() ? Lists.immutable.empty() : zones(study);
        return given.collect(PointerUse::holder)
                .distinct()
                .take(zones.size())
                .collectWithIndex(
                        (high, i) -> of(study, given.select(use -> use.holder().equals(high)), zones.get(i), spelling));
    }

    /** What the analysis calls a pointer may be a wide index, into an array at a fixed address. */
    static boolean isBehindHolder(PointerUse use) {
        int high = use.holder().orElse(-1);
        return use.address().isPresent()
                && Locations.lowHalf(high).isPresent()
                && IntStream.of(0x40, 0xC1).allMatch(page -> {
                    Expr address = new Substitution(variable ->
                                    variable.hasSlot() && variable.slot() == high ? Expr.of(page) : variable)
                            .apply(use.address().get());
                    return Math.abs(new Valuation(Map.of(), 0).of(address) - (long) page * PAGE) <= PAGE;
                });
    }

    private static Pointee of(Study study, ImmutableList<PointerUse> uses, Span zone, IntFunction<String> spelling) {
        int high = uses.getFirst().holder().orElseThrow();
        int low = Locations.lowHalf(high).orElseThrow();
        IntList holder = IntLists.immutable
                .of(low, high)
                .collectInt(each -> study.backstage().key(each).orElseThrow(), IntLists.mutable.empty());
        boolean aligned = Walk.variables(uses.collect(use -> use.address().orElseThrow())).stream()
                .noneMatch(variable -> variable.hasSlot() && variable.slot() == low);
        // In the middle of a page, stepping the low byte alone goes as far as stepping both.
        int origin = zone.start() + ZONE / 2 + (aligned ? 0 : PAGE / 2);
        Touches sure = Touches.empty();
        boolean open = false;
        for (PointerUse use : uses) {
            Expr address = new Substitution(variable -> !variable.hasSlot()
                            ? variable
                            : variable.slot() == high
                                    ? Expr.of(origin >> 8)
                                    : variable.slot() == low ? Expr.of(origin & 0xFF) : variable)
                    .apply(use.address().orElseThrow());
            IntSummaryStatistics reach = reach(address);
            boolean narrow = reach.getMin() >= origin - PAGE && reach.getMax() < origin + 2 * PAGE;
            open |= use.walks() || !narrow;
            (use.write() ? sure.written() : sure.read())
                    .set(narrow ? reach.getMin() : origin, (narrow ? reach.getMax() : origin) + 1);
        }
        boolean inRegister = Locations.isRegister(high);
        return new Pointee(
                new Anchor(
                        inRegister ? Anchor.Via.POINTER_IN_REGISTER : Anchor.Via.POINTER_IN_MEMORY,
                        inRegister ? Datum.pairOf(Register.values()[high]) : spelling.apply(holder.getFirst()),
                        origin,
                        OptionalInt.empty(),
                        aligned),
                holder,
                zone,
                uses,
                sure,
                open);
    }

    /** An expression's own range is lost where its bytes are added apart, so it is tried with its indices at their ends and between. */
    private static IntSummaryStatistics reach(Expr address) {
        Map<Variable, Long> greatest =
                Walk.variables(List.of(address)).stream().collect(Collectors.toMap(each -> each, Expr::max));
        return IntStream.rangeClosed(-1, greatest.isEmpty() ? 0 : VALUATIONS)
                .map(seed -> (int) new Valuation(seed < 0 ? greatest : Map.of(), seed).of(address))
                .summaryStatistics();
    }

    /** The furthest from all that the routine has another use for come first. */
    private static ImmutableList<Span> zones(Study study) {
        Build build = study.build();
        BitSet taken = Touches.setOf(IntStream.range(0, 0x10000)
                .filter(at -> study.isRom(at)
                        || build.hasByteAt(at)
                        || build.canonical(at) != at
                        || study.backstage().room().contains(build.canonical(at))));
        study.backstage().room().addresses().map(build::canonical).forEach(taken::set);
        BitSet used = (BitSet) study.followed().named().clone();
        used.or(study.usage().reads());
        used.or(study.usage().changes());
        BitSet cells = Touches.setOf(Locations.addresses(used).primitiveStream());
        taken.or(cells);
        return Lists.immutable.fromStream(IntStream.range(1, 0x10000 / ZONE - 1)
                .mapToObj(i -> new Span(i * ZONE, ZONE))
                .filter(zone -> taken.get(zone.start(), zone.end()).isEmpty())
                .sorted(Comparator.comparingInt(
                        zone -> zone.start() - cells.previousSetBit(zone.start()) > 4 * ZONE ? 0 : 1)));
    }
}
