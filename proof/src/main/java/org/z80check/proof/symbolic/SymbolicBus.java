package org.z80check.proof.symbolic;

import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.machine.Banking;
import org.z80check.emulator.machine.Garbage;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Stray;
import org.z80check.spec.binding.FindingKind;
import org.z80check.spec.binding.RuleId;

/**
 * What {@link Machine} does with accesses, on expressions, for one block on one path. The state changes only on {@link
 * #commit}, so a {@link Split} leaves it as it was.
 */
final class SymbolicBus implements Block.Effects {
    /** Replaying a case that breaks this reports the undefined name. */
    static final RuleId UNDEFINED_NAME = new RuleId(FindingKind.BAD_RETURN, "an undefined name");

    private static final int MOST_ADDRESSES = 300;

    /** What all the paths of one layout share. {@code strays} names the check that a stray access breaks. */
    record World(
            MemoryMap memory,
            Unknowns unknowns,
            Paths paths,
            Function<Stray, RuleId> strays,
            IntFunction<String> places) {
        /** What a cell holds until it is written. */
        Expr initial(int cell) {
            return memory.has(cell, MemoryMap.GIVEN) ? Expr.of(memory.value(cell)) : unknowns.garbage(cell);
        }
    }

    private final World world;
    private final MemoryMap memory;
    private final State state;
    private final int origin;
    private final MutableIntObjectMap<Expr> pending = IntObjectMaps.mutable.empty();
    private ImmutableIntList banks;
    private int noiseReads;

    SymbolicBus(World world, State state, int origin) {
        this.world = world;
        this.state = state;
        this.origin = origin;
        memory = world.memory();
        banks = state.banks;
        noiseReads = state.noiseReads;
    }

    void commit() {
        pending.forEachKeyValue(state::write);
        state.banks = banks;
        state.noiseReads = noiseReads;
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
            case LOAD, PEEK -> load(address);
            case IN -> {
                int cell = port(MemoryMap.PORTS_IN, address);
                yield memory.has(cell, MemoryMap.INPUT) ? cell(cell) : noise();
            }
            case GARBAGE -> world.unknowns().garbage((int) address.min());
            case NOISE -> noise();
            case STORE, POKE, OUT, COMPARE -> throw new IllegalArgumentException(kind.name());
        };
    }

    @Override
    public void write(Access.Kind kind, Expr address, Expr value) {
        switch (kind) {
            case STORE -> store(address, value, origin);
            case POKE -> store(address, value, Machine.UNCHECKED);
            case OUT -> pending.put(port(MemoryMap.PORTS_OUT, address), value);
            case COMPARE -> {}
            case LOAD, PEEK, IN, GARBAGE, NOISE -> throw new IllegalArgumentException(kind.name());
        }
    }

    Expr load(Expr address) {
        Optional<Lookup> lookup = lookup(address);
        if (lookup.isEmpty()) {
            world.paths()
                    .abandon(
                            state.guard.holds(),
                            "the address that " + world.places().apply(state.pc) + " reads can take too many values");
            return Variable.free("anything at " + state.pc + " after " + state.fewestCycles(), 0, 0xFF);
        }
        if (memory.anyUnresolved()) {
            violate(
                    UNDEFINED_NAME,
                    lookup.get()
                            .map(at -> Expr.of(
                                    !isSwitched(at) && memory.has(memory.canonical(at), MemoryMap.UNRESOLVED))));
        }
        return lookup.get()
                .map(at ->
                        isSwitched(at) ? Expr.of(memory.banking().read(bankAt(at), at)) : cell(memory.canonical(at)));
    }

    /** As {@link Machine#holdsProgram}. A cell that only some of the joined paths wrote does not count. */
    boolean holdsProgram(int address) {
        int at = memory.canonical(address);
        return memory.has(at, MemoryMap.EXECUTABLE)
                || isSwitched(address)
                || (state.written(at) != null && !memory.has(at, MemoryMap.INPUT));
    }

    int bankAt(int address) {
        return isSwitched(address)
                ? memory.banking().wrap(banks.get(memory.banking().windowAt(address)))
                : memory.initialBank(address);
    }

    private void store(Expr address, Expr value, int by) {
        Optional<Lookup> lookup = lookup(address);
        if (lookup.isEmpty()) {
            storeAnywhere(address, value, by);
            return;
        }
        Map<Integer, Expr> targets = lookup.get().conditions();
        if (targets.keySet().stream().anyMatch(at -> memory.has(at, MemoryMap.MAPPER))) {
            targets = Map.of(number(address, "address"), Expr.ONE);
        }
        targets.forEach((target, chosen) -> {
            int at = memory.canonical(target);
            if (memory.has(target, MemoryMap.MAPPER)) {
                memory.banking().controlAt(target).ifPresent(control -> switchBank(control, value));
            } else if (by != Machine.UNCHECKED && !memory.has(at, MemoryMap.PERMITTED)) {
                violate(world.strays().apply(new Stray(by, target)), chosen);
            }
            if (!memory.has(at, MemoryMap.ROM)) {
                pending.put(at, chosen.is(1) ? value : chosen.select(value, cell(at)));
            }
        });
    }

    /** A write that can go to many addresses is followed to those that are plainly permitted. Any other leaves a gap. */
    private void storeAnywhere(Expr address, Expr value, int by) {
        IntPredicate plain = at -> !memory.has(at, MemoryMap.MAPPER | MemoryMap.ROM | MemoryMap.MIRROR)
                && memory.has(at, MemoryMap.PERMITTED);
        IntStream.rangeClosed((int) address.min(), (int) address.max())
                .filter(plain)
                .forEach(at -> pending.put(at, address.eq(at).select(value, cell(at))));
        world.paths()
                .abandon(
                        state.guard.holds().and(isAmong(address, plain).not()),
                        "the address that " + world.places().apply(state.pc) + " writes can take too many values");
        if (by != Machine.UNCHECKED) {
            Expr permitted = isAmong(
                    address,
                    at -> memory.has(memory.canonical(at), MemoryMap.PERMITTED) || memory.has(at, MemoryMap.MAPPER));
            violate(world.strays().apply(new Stray(by, 0)), permitted.not());
        }
    }

    private static Expr isAmong(Expr address, IntPredicate wanted) {
        MutableList<Expr> runs = Lists.mutable.empty();
        for (int start = 0, end = 0; start <= 0xFFFF; start = ++end) {
            while (end <= 0xFFFF && wanted.test(end)) {
                end++;
            }
            if (end > start) {
                runs.add(address.within(start, end - 1));
            }
        }
        return Expr.any(runs);
    }

    private Optional<Lookup> lookup(Expr address) {
        Long assumed = state.assumed.get(address);
        return Lookup.of(assumed == null ? address : Expr.of(assumed)).or(() -> {
            Paths.Values values = world.paths().values(state.guard.holds(), address, MOST_ADDRESSES, value -> false);
            // With no value at all, no case comes this way, and any address will do.
            return values.complete()
                    ? Optional.of(Lookup.listed(
                            address,
                            values.found().isEmpty()
                                    ? new long[] {address.min()}
                                    : values.found().toArray()))
                    : Optional.empty();
        });
    }

    private void switchBank(Banking.Control control, Expr value) {
        MutableIntList now =
                (banks.isEmpty() ? memory.banking().windows().collectInt(Banking.Window::initialBank) : banks).toList();
        now.set(control.window(), (int)
                control.select(Expr.of(now.get(control.window())), Expr.of(number(value, "bank number")))
                        .min());
        banks = now.toImmutable();
    }

    private int port(int base, Expr address) {
        int cell = base + number(address.and(0xFF), "port");
        if (origin != Machine.UNCHECKED && !memory.has(cell, MemoryMap.PERMITTED)) {
            violate(world.strays().apply(new Stray(origin, cell)), Expr.ONE);
        }
        return cell;
    }

    private boolean isSwitched(int address) {
        return banks.notEmpty() && memory.banking().windowAt(address) >= 0;
    }

    private Expr cell(int at) {
        Expr value = pending.getIfAbsent(at, () -> state.written(at));
        return value == null ? world.initial(at) : value;
    }

    private Expr noise() {
        return world.unknowns().garbage(Garbage.NOISE + noiseReads++);
    }

    private void violate(RuleId rule, Expr when) {
        world.paths().violate(rule, state.guard.holds().and(when));
    }
}
