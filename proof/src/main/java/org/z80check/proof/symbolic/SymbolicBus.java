package org.z80check.proof.symbolic;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.machine.Event;
import org.z80check.emulator.machine.Garbage;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Monitor;
import org.z80check.emulator.machine.Monitors;
import org.z80check.emulator.machine.Trial;
import org.z80check.emulator.machine.Trip;
import org.z80check.emulator.machine.Watch;
import org.z80check.emulator.program.Span;
import org.z80check.kernel.problem.Harness;

/**
 * What {@link Machine} does with accesses, on expressions, for one block on one path. The state changes only on {@link
 * #commit}, so a {@link Split} leaves it as it was.
 */
final class SymbolicBus implements Block.Effects {
    private static final int MOST_TARGETS = 256;

    private static final int MOST_ADDRESSES = 300;

    /** Cells past the machine's own, so that paths join them too: whether each byte is held, counts of noise, and the monitors' memories. */
    private static final int HELD_CELLS = 1 << 24;

    private static final int NOISE_CELLS = 2 * HELD_CELLS;
    private static final int MONITOR_CELLS = NOISE_CELLS + Garbage.NOISE_SOURCES;

    /** What all the paths of one layout share. */
    record World(
            Harness harness,
            Unknowns unknowns,
            Paths paths,
            @Nullable OpenMemory open,
            Function<Expr, Optional<Lookup>> lookups) {
        World(Harness harness, Unknowns unknowns, Paths paths, @Nullable OpenMemory open) {
            this(harness, unknowns, paths, open, new Indexes()::lookup);
        }

        /** Each value that a path must go on with separately. Too many are a gap. */
        long[] targets(State state, Expr value, String what, LongPredicate hopeless) {
            Paths.Values values = paths.values(state.guard.holds(), value, MOST_TARGETS, hopeless);
            if (!values.complete()) {
                paths.abandonAll("the " + what + " at " + cite(state.pc) + " can take too many values");
            }
            return values.found().toArray();
        }

        Expr garbage(int key) {
            return unknowns.garbage(open == null ? key : open.opening().shared(key));
        }

        Expr unwritten(int cell, ImmutableList<PointerStore> stores) {
            return open == null ? initial(cell) : open.unwritten(cell, initial(cell), stores);
        }

        /** What a cell holds until it is written. */
        private Expr initial(int cell) {
            MemoryMap memory = harness.trial().memory();
            return cell >= HELD_CELLS
                    ? Expr.ZERO
                    : memory.has(cell, MemoryMap.GIVEN) ? Expr.of(memory.value(cell)) : garbage(Garbage.ofCell(cell));
        }

        String cite(int address) {
            return harness.listing().line(address).cite();
        }
    }

    private final World world;
    private final MemoryMap memory;
    private final Monitors monitors;
    private final State state;
    private final int origin;
    private final MutableIntObjectMap<Expr> pending = IntObjectMaps.mutable.empty();
    private ImmutableIntList banks;
    private ImmutableList<PointerStore> stores;
    private final MutableList<OpenRun.Touch> touches = Lists.mutable.empty();
    private int noiseReads;
    private Expr goesOn = Expr.ONE;

    SymbolicBus(World world, State state, int origin) {
        this.world = world;
        this.state = state;
        this.origin = origin;
        memory = world.harness().trial().memory();
        monitors = world.harness().trial().monitors();
        banks = state.banks;
        stores = state.stores;
        noiseReads = state.noiseReads;
    }

    /** Says whether any case goes on. */
    boolean commit() {
        pending.forEachKeyValue(state::write);
        state.banks = banks;
        state.stores = stores;
        if (world.open() != null) {
            world.open().touches().addAll(touches);
        }
        state.noiseReads = noiseReads;
        state.guard = state.guard.and(goesOn);
        return !goesOn.is(0);
    }

    int number(Expr value, String what) {
        Long known = value.isConstant() ? Long.valueOf(value.min()) : state.assumed.get(value);
        if (known == null) {
            throw new Split(value, what);
        }
        return known.intValue();
    }

    @Override
    public Expr read(Access.Kind kind, Expr address) {
        return switch (kind) {
            case LOAD -> load(address);
            case PEEK -> byteAt(number(address, "address"));
            case IN -> {
                int cell = port(MemoryMap.PORTS_IN, address);
                Expr value = memory.has(cell, MemoryMap.INPUT) ? cell(cell) : noise(memory.noiseSource(cell));
                touch(Event.IN, address, Optional.empty(), value);
                raise(Event.IN, cell, value, Expr.ONE);
                yield value;
            }
            case GARBAGE -> world.garbage((int) address.min());
            case NOISE -> noise((int) address.min());
            case STORE, POKE, OUT, COMPARE, FETCH -> throw new IllegalArgumentException(kind.name());
        };
    }

    @Override
    public void write(Access.Kind kind, Expr address, Expr value) {
        switch (kind) {
            case STORE, POKE -> store(address, value, kind == Access.Kind.STORE);
            case OUT -> {
                int cell = port(MemoryMap.PORTS_OUT, address);
                touch(Event.OUT, address, Optional.empty(), value);
                raise(Event.OUT, cell, value, Expr.ONE);
                put(cell, value, Expr.ONE);
            }
            case COMPARE -> {}
            case LOAD, PEEK, IN, GARBAGE, NOISE, FETCH -> throw new IllegalArgumentException(kind.name());
        }
    }

    Expr load(Expr address) {
        Optional<Lookup> lookup = lookup(address);
        touch(Event.LOAD, address, lookup, Expr.ZERO);
        if (lookup.isEmpty() && world.open() != null) {
            return behind(address);
        } else if (lookup.isPresent() && lookup.get().addresses().anySatisfy(at -> memory.noiseSource(at) > 0)) {
            int at = number(address, "address");
            return memory.noiseSource(at) > 0 ? noise(memory.noiseSource(at)) : byteAt(at);
        } else if (lookup.isEmpty()) {
            return loadAnywhere(address);
        }
        if (lookup.get().addresses().anySatisfy(at -> isHeard(Event.LOAD, at))) {
            lookup.get().conditions().forEach((at, chosen) -> raise(Event.LOAD, at, byteAt(at), chosen));
        }
        return lookup.get().map(this::byteAt);
    }

    boolean mayEndAt(int address) {
        return monitors.mayEnd(Event.FETCH, (int) region(address).min());
    }

    /** As {@link Watch#raise}, for an event that happens {@code when} a condition holds. */
    void raise(Event event, int address, Expr value, Expr cycles, Expr when) {
        for (Monitor monitor : monitors.on(event)) {
            if (!reaction(monitor, event, address).isNone()) {
                int memories = MONITOR_CELLS + Monitor.SLOTS * monitors.indexOf(monitor);
                Monitor.Reaction reaction = monitor.at(
                        event,
                        region(address),
                        new Substitution(own -> cell(memories + own.slot()))
                                .replace(Monitor.ADDRESS, Expr.of(address))
                                .replace(Monitor.VALUE, value)
                                .replace(Monitor.BANK, Expr.of(bankAt(address)))
                                .replace(Monitor.CYCLES, cycles)
                                .replace(
                                        Monitor.BUDGET,
                                        Expr.of(world.harness().trial().cycleBudget())));
                for (Assignment each : reaction.update()) {
                    int at = memories + each.target().slot();
                    pending.put(at, when.select(each.value(), cell(at)));
                }
                Expr broken = when.and(reaction.broken());
                violate(new Trip(monitor, event, origin, address), broken);
                goesOn = monitor.ending().isPresent() ? goesOn.and(broken.not()) : goesOn;
            }
        }
    }

    int bankAt(int address) {
        return memory.banking().bankAt(banks, address);
    }

    private void store(Expr address, Expr value, boolean heard) {
        Optional<Lookup> lookup = lookup(address);
        touch(Event.STORE, address, lookup, value);
        if (lookup.isEmpty()) {
            Optional.ofNullable(world.open())
                    .ifPresentOrElse(
                            open -> storeBehind(open, address, value), () -> storeAnywhere(address, value, heard));
            return;
        }
        Map<Integer, Expr> targets = lookup.get().conditions();
        if (targets.keySet().stream().anyMatch(at -> memory.has(at, MemoryMap.MAPPER))) {
            targets = Map.of(number(address, "address"), Expr.ONE);
        }
        targets.forEach((target, chosen) -> {
            if (heard) {
                raise(Event.STORE, target, value, chosen);
            }
            if (memory.has(target, MemoryMap.MAPPER)) {
                Expr chosenBits = value.and(memory.banking().maskAt(target));
                banks = memory.banking().after(banks, target, number(chosenBits, "bank number"));
            }
            int cell = memory.cell(target, banks);
            if (!memory.has(cell, MemoryMap.ROM)) {
                put(cell, value, chosen);
            }
        });
    }

    /** A read that can come from many addresses gives any byte. That is exact enough where the routine's promise holds of any. */
    private Expr loadAnywhere(Expr address) {
        boolean few = world.paths().loosen(tooMany("reads"));
        abandon(
                state.guard
                        .holds()
                        .and(
                                few
                                        ? isAmong(address, at -> memory.noiseSource(at) > 0 || isHeard(Event.LOAD, at))
                                        : Expr.ONE),
                "reads");
        return world.unknowns().anything();
    }

    /** A write that can go to many addresses is followed to the plain ones that no monitor reacts to. Any other leaves a gap. */
    private void storeAnywhere(Expr address, Expr value, boolean heard) {
        IntPredicate plain = at -> !memory.has(at, MemoryMap.MAPPER | MemoryMap.ROM | MemoryMap.MIRROR)
                && memory.cell(at, banks) == at
                && memory.has(at, MemoryMap.PERMITTED)
                && !isHeard(Event.STORE, at);
        IntStream.rangeClosed((int) address.min(), (int) address.max())
                .filter(plain)
                .forEach(at -> put(at, value, address.eq(at)));
        abandon(state.guard.holds().and(isAmong(address, plain).not()), "writes");
        for (Monitor monitor : monitors.on(Event.STORE).select(each -> heard && each.hears(origin))) {
            IntPredicate unsure =
                    at -> !reaction(monitor, Event.STORE, at).broken().is(1);
            violate(
                    new Trip(monitor, Event.STORE, origin, 0),
                    isAmong(address, unsure).not());
        }
    }

    private void storeBehind(OpenMemory open, Expr address, Expr value) {
        written()
                .select(open::isReachable)
                .each(at -> put(at, value, address.eq(open.opening().shared(at))));
        stores = stores.newWith(new PointerStore(address, value, Expr.ONE));
        if (stores.size() > OpenMemory.MOST_STORES) {
            world.paths().abandonAll("there are too many writes through pointers, at " + world.cite(state.pc));
        }
    }

    /** The byte that a pointer finds. */
    Expr behind(Expr address) {
        return requireNonNull(world.open()).load(address, stores, written(), this::cell);
    }

    private IntSet written() {
        return IntSets.mutable.withAll(state.written()).withAll(pending.keySet());
    }

    void touch(Event event, Expr address, Optional<Lookup> lookup, Expr value) {
        if (world.open() != null && origin >= 0) {
            IntList possible = lookup.map(Lookup::addresses).orElse(IntLists.immutable.empty());
            touches.add(new OpenRun.Touch(
                    event,
                    origin,
                    possible.isEmpty() ? 0 : bankAt(possible.min()),
                    address,
                    possible,
                    value,
                    state.guard.holds()));
        }
    }

    private void abandon(Expr when, String verb) {
        world.paths().abandon(when, tooMany(verb));
    }

    private String tooMany(String verb) {
        return "the address that " + world.cite(state.pc) + " " + verb + " can take too many values";
    }

    private static Expr isAmong(Expr address, IntPredicate wanted) {
        return Span.anyContains(Span.runs(0x10000, wanted), address);
    }

    private Optional<Lookup> lookup(Expr address) {
        Optional<Lookup> lookup = find(address);
        lookup.ifPresent(found -> world.paths().tried(found.addresses().size()));
        return lookup;
    }

    private Optional<Lookup> find(Expr address) {
        Long assumed = state.assumed.get(address);
        Expr known = assumed == null ? address : Expr.of(assumed);
        if (world.open() != null) {
            return Lookup.of(known).filter(lookup -> !OpenMemory.isPointer(lookup));
        }
        return world.lookups().apply(known).or(() -> {
            Paths.Values values = world.paths().values(state.guard.holds(), address, MOST_ADDRESSES, value -> false);
            // With no value at all, no case comes this way, and any address will do.
            long[] possible = values.found().isEmpty()
                    ? new long[] {address.min()}
                    : values.found().toArray();
            return values.complete() ? Optional.of(Lookup.listed(address, possible)) : Optional.empty();
        });
    }

    private int port(int base, Expr address) {
        return base + number(address.and(0xFF), "port");
    }

    private void raise(Event event, int address, Expr value, Expr when) {
        if (isHeard(event, address)) {
            raise(event, address, value, state.cycles(), when);
        }
    }

    private boolean isHeard(Event event, int address) {
        return monitors.on(event)
                .anySatisfy(monitor -> !reaction(monitor, event, address).isNone());
    }

    private Monitor.Reaction reaction(Monitor monitor, Event event, int address) {
        if (!monitor.hears(origin)) {
            return Monitor.Reaction.NONE;
        }
        Expr region = region(address);
        return region.isConstant() ? monitor.at(event, (int) region.min()) : monitor.at(event, region);
    }

    /** Where no monitor asks at a load or store, a byte counts as held if any of the joined paths has written it. */
    private Expr region(int address) {
        int at = memory.cell(address, banks);
        int region = memory.region(address, banks, false);
        Expr held = monitors.askIfHeld(region)
                ? cell(HELD_CELLS + at)
                : Expr.of(pending.containsKey(at) || state.written(at) != null);
        return held.select(Expr.of(memory.region(address, banks, true)), Expr.of(region));
    }

    private void put(int at, Expr value, Expr when) {
        pending.put(at, when.is(1) ? value : when.select(value, cell(at)));
        if (monitors.askIfHeld(memory.region(at))) {
            pending.put(HELD_CELLS + at, when.or(cell(HELD_CELLS + at)));
        }
    }

    private Expr byteAt(int address) {
        int switched = memory.switchedByte(address, banks);
        return switched >= 0 ? Expr.of(switched) : cell(memory.cell(address, banks));
    }

    Expr cell(int at) {
        Expr value = pending.getIfAbsent(at, () -> state.written(at));
        return value == null ? world.unwritten(at, stores) : value;
    }

    private Expr noise(int source) {
        int earlier = source == 0 ? noiseReads++ : number(cell(NOISE_CELLS + source), "count of calls");
        if (source > 0) {
            pending.put(NOISE_CELLS + source, Expr.of(earlier + 1));
        }
        return world.garbage(Garbage.noise(source, earlier));
    }

    private void violate(Trip trip, Expr when) {
        if (!when.is(0)) {
            world.paths()
                    .violate(world.harness()
                            .breach(trip, state.guard.holds().and(goesOn).and(when)));
        }
    }

    /** Fetches the instruction at PC, and puts its operand bytes in their slots. */
    Behaviour instruction() {
        Trial trial = world.harness().trial();
        int first = memory.cell(state.pc, state.banks);
        Expr opcode = state.written(first);
        // Joined paths may disagree on whether such a cell was written, and so on whether it holds program.
        if (opcode != null && !opcode.isConstant() && !memory.has(first, MemoryMap.EXECUTABLE)) {
            world.paths().abandon(state.guard.holds(), "it runs code that it has computed, at " + world.cite(state.pc));
        }
        Form form = trial.cpu().decode(at -> number(load(Expr.of(at)), "opcode"), state.pc);
        form.forEachOperandByte(
                (register, offset) -> state.set(register.variable(), load(Expr.of((state.pc + offset) & 0xFFFF))));
        return trial.wiring().behaviour(form);
    }
}
