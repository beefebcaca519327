package org.z80check.analysis.diff;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.eclipse.collections.api.set.MutableSet;
import org.z80check.analysis.build.Build;
import org.z80check.analysis.build.Hardware;
import org.z80check.analysis.build.Position;
import org.z80check.analysis.flow.Route;
import org.z80check.analysis.testbed.Backstage;
import org.z80check.analysis.testbed.Pins;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.isa.Disassembler;
import org.z80check.emulator.machine.Event;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.program.Platform;
import org.z80check.proof.decide.Decider;
import org.z80check.proof.symbolic.Lookup;
import org.z80check.proof.symbolic.OpenRun;
import org.z80check.proof.symbolic.Unknowns;
import org.z80check.proof.terms.Answer;
import org.z80check.proof.terms.Valuation;

/** One stretch of both versions, from the same state, and the questions that compare them. */
final class Stretches {
    private static final int MOST_READS_TIED = 200;
    private static final int MOST_ROWS = 8;

    private final Duel duel;
    private final Decider decider;
    private final Unknowns unknowns;
    private final OpenRun old;
    private final OpenRun now;
    private final boolean first;
    private final Set<String> restsOn;
    private final Expr comparable;

    Stretches(
            Duel duel,
            Decider decider,
            Unknowns unknowns,
            OpenRun old,
            OpenRun now,
            boolean first,
            Set<String> restsOn) {
        this.duel = duel;
        this.decider = decider;
        this.unknowns = unknowns;
        this.old = old;
        this.now = now;
        this.first = first;
        this.restsOn = restsOn;
        Set<String> tables = new LinkedHashSet<>();
        Expr bothOverrun = overruns(duel.old(), old, tables).and(overruns(duel.now(), now, tables));
        boolean possible = !(decider.solve(bothOverrun) instanceof Answer.Never);
        comparable = possible ? bothOverrun.not() : Expr.ONE;
        if (possible) {
            restsOn.add("indexes that stay within " + String.join(", ", tables));
        }
        if (possible && decider.solve(comparable) instanceof Answer.Never) {
            throw new NoProof("every input runs past the end of " + String.join(", ", tables));
        }
        if (!unknowns.pointed().isEmpty()) {
            duel.requireUnchangedData();
        }
        refuse(old.fails().or(now.fails()), "one of them leaves the program, or runs what is no instruction");
    }

    Duel duel() {
        return duel;
    }

    /** It gives nothing if no input brings the two to these ends. */
    Optional<Junction> meeting(OpenRun.Finish one, OpenRun.Finish other) {
        Expr both = one.when().and(other.when());
        return isImpossible(both) ? Optional.empty() : Optional.of(new Junction(this, one, other, both));
    }

    /** Reads through pointers are first taken to be unrelated, which is quicker and proves most. */
    boolean isImpossible(Expr condition) {
        return solve(condition) instanceof Answer.Never;
    }

    void refuse(Expr condition, String how) {
        if (!isImpossible(condition)) {
            throw noProof(condition, how);
        }
    }

    NoProof noProof(Expr condition, String how) {
        Answer answer = solve(condition);
        if (answer instanceof Answer.Unknown unknown) {
            return new NoProof(unknown.reason());
        }
        // Only where the routine starts is a state an input, and only one whose pointers point at plain memory can be
        // run.
        ImmutableList<Pins> inputs = !first
                ? Lists.immutable.empty()
                : Lists.immutable
                        .of(solve(condition.and(plainPointers())), answer)
                        .selectInstancesOf(Answer.Example.class)
                        .collect(example -> pins(example.values(), condition));
        return new NoProof(how, inputs, true);
    }

    void requireSameSignals(Twin start) {
        ImmutableList<List<Expr>> before = signals(duel.old(), old, start.old(), duel.kinship()::renumbered);
        ImmutableList<List<Expr>> after = signals(duel.now(), now, start.now(), value -> value);
        if (!before.equals(after)
                && !signals(duel.old(), old, start.old(), value -> value).equals(after)) {
            Variable which = Variable.free("which signal", 0, Math.max(1, Math.max(before.size(), after.size())));
            refuse(signal(before, which).ne(signal(after, which)), "their writes to the hardware differ");
        }
        requireSameReads();
        requireSamePorts();
    }

    /** No run shows it, but what the hardware answers depends on what it has been told. */
    private void requireSameReads() {
        Set<Long> before = reads(duel.old(), old);
        Set<Long> after = reads(duel.now(), now);
        if (!before.equals(after)) {
            throw new NoProof(
                            "they read the hardware at other points among their writes to it",
                            Lists.immutable.empty(),
                            true)
                    .forGood();
        }
    }

    /** Each register or port that is read, with the last write before it. */
    private static Set<Long> reads(Version version, OpenRun run) {
        Hardware hardware = version.build().hardware();
        Set<Long> reads = new HashSet<>();
        int last = 0;
        for (OpenRun.Touch touch : run.touches()) {
            boolean port = touch.event() == Event.IN || touch.event() == Event.OUT;
            Expr place = port ? touch.address().and(0xFF).add(1) : touch.address();
            if (touch.event() == Event.OUT
                    || (touch.event() == Event.STORE && place.isConstant() && hardware.isRegister((int) place.min()))) {
                last = (int) place.min() << 8
                        | (touch.value().isConstant() ? (int) touch.value().min() : 0);
            } else if (port
                    || (touch.event() == Event.LOAD
                            && place.isConstant()
                            && hardware.volatileRegisters().contains((int) place.min()))) {
                reads.add(Route.edge((int) place.min(), last));
            }
        }
        return reads;
    }

    private Answer solve(Expr condition) {
        Expr question = condition.and(comparable);
        Answer answer = decider.solve(question);
        if (!(answer instanceof Answer.Example example)
                || unknowns.pointed().isEmpty()
                || unknowns.pointed().size() > MOST_READS_TIED) {
            return answer;
        }
        Expr tied = unknowns.consistency(question);
        return example.values().meets(tied) ? answer : decider.solve(question.and(tied));
    }

    private Expr plainPointers() {
        IntList pages = duel.backstage().freePages();
        return Expr.all(old.touches()
                .newWithAll(now.touches())
                .select(touch ->
                        touch.possible().isEmpty() && (touch.event() == Event.LOAD || touch.event() == Event.STORE))
                .collect(OpenRun.Touch::address)
                .distinct()
                .take(MOST_READS_TIED)
                .collect(address -> Expr.any(pages.collect(
                                page -> address.within((long) page * Backstage.PAGE, (page + 2L) * Backstage.PAGE - 1))
                        .toList()))
                .castToList());
    }

    private Pins pins(Valuation values, Expr condition) {
        MutableIntIntMap pins = unknowns.pins(values);
        Set<Variable> mentioned = Walk.variables(
                Lists.mutable.of(condition).withAll(unknowns.pointed().keySet()));
        unknowns.pointed().forEach((address, value) -> {
            if (mentioned.contains(value)) {
                pins.put((int) values.of(address), (int) values.of(value));
            }
        });
        return new Pins(pins.toImmutable());
    }

    private static Expr overruns(Version version, OpenRun run, Set<String> tables) {
        return Expr.any(run.touches()
                .select(touch -> Lookup.isIndexed(touch.possible()))
                .collect(touch -> {
                    int lowest = touch.possible().min();
                    int origin = version.build().position(touch.bank(), lowest);
                    int end = lowest + version.seam(origin) - origin;
                    if (touch.possible().max() < end
                            || version.build().hardware().isRegister(lowest)
                            || (version.build().isRom(origin)
                                    && !version.build().hasByteAt(origin))) {
                        return Expr.ZERO;
                    }
                    tables.add(version.build().labels().describe(origin).replaceFirst("\\+\\d+$", ""));
                    return touch.when().and(Expr.of(end).le(touch.address()));
                })
                .castToList());
    }

    /** For each write that the outside may see: when it does, and a number for where it goes and what it is. */
    private ImmutableList<List<Expr>> signals(Version version, OpenRun run, int start, UnaryOperator<Expr> renumbered) {
        Build build = version.build();
        IntPredicate isHardware = at -> build.hardware().isRegister(at) || build.isRom(build.position(0, at));
        MutableList<List<Expr>> all = Lists.mutable.empty();
        run.touches().forEachWithIndex((touch, i) -> {
            boolean store = touch.event() == Event.STORE;
            if ((touch.event() == Event.HALT || (store && touch.possible().anySatisfy(build.hardware()::fencesMemory)))
                    && (i > 0 || touch.site() != Position.address(start))) {
                throw new NoProof("a pointer at "
                        + build.labels()
                                .describe(build.seenFrom(start, touch.site()).orElse(touch.site()))
                        + " may switch RAM or start a DMA");
            } else if (touch.event() == Event.HALT || touch.event() == Event.OUT) {
                Expr place = touch.event() == Event.HALT
                        ? Expr.of(Outing.HALT)
                        : touch.address().and(0xFF).add(MemoryMap.PORTS_OUT);
                all.add(List.of(touch.when(), place.shl(8).or(touch.value())));
            } else if (store) {
                touch.possible()
                        .distinct()
                        .select(isHardware::test)
                        .each(at -> all.add(List.of(
                                touch.when().and(touch.address().eq(at)),
                                Expr.of(Outlets.place(build, at))
                                        .shl(8)
                                        .or(
                                                touch.value().isConstant()
                                                        ? renumbered.apply(touch.value())
                                                        : touch.value()))));
            }
        });
        return all.toImmutable();
    }

    private static Expr signal(ImmutableList<List<Expr>> all, Variable which) {
        Expr count = Expr.ZERO;
        Expr found = Expr.of(-1);
        for (List<Expr> each : all) {
            found = each.get(0).and(count.eq(which)).select(each.get(1), found);
            count = count.add(each.get(0));
        }
        return found;
    }

    /** A Spectrum or a CPC tells ports apart by the upper address lines too, where a Master System or an MSX does not. */
    private void requireSamePorts() {
        Function<OpenRun, MutableMap<Long, MutableSet<Long>>> rows = run -> {
            MutableMap<Long, MutableSet<Long>> byPort = Maps.mutable.empty();
            run.touches()
                    .select(touch -> touch.address().isConstant()
                            && (touch.event() == Event.IN
                                    || (touch.event() == Event.OUT
                                            && !touch.address().shr(8).sameAs(touch.value()))))
                    .each(touch -> byPort.getIfAbsentPut(touch.address().min() & 0xFF, Sets.mutable::empty)
                            .add(touch.address().min() >> 8));
            return byPort;
        };
        if (duel.old().build().program().platform() == Platform.PLAIN
                && old.touches().anySatisfy(touch -> touch.event() == Event.IN || touch.event() == Event.OUT)) {
            restsOn.add("ports that the low byte of their address tells apart");
            MutableMap<Long, MutableSet<Long>> after = rows.apply(now);
            rows.apply(old).forEachKeyValue((port, before) -> {
                if (before.size() <= MOST_ROWS
                        && !after.getOrDefault(port, before).equals(before)) {
                    throw new NoProof(
                                    "they use port " + Disassembler.hexByte(port.intValue())
                                            + " with other upper address lines, which some machines decode",
                                    Lists.immutable.empty(),
                                    true)
                            .forGood();
                }
            });
        }
    }
}
