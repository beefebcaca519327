package org.z80check.analysis.testbed;

import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.map.primitive.ImmutableIntObjectMap;
import org.z80check.analysis.build.Build;
import org.z80check.analysis.build.Position;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Banking;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Garbage;
import org.z80check.emulator.machine.Interpreter;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Monitors;
import org.z80check.emulator.machine.Observer;
import org.z80check.emulator.machine.Trial;
import org.z80check.emulator.machine.Wiring;
import org.z80check.emulator.program.Segment;
import org.z80check.emulator.program.Span;
import org.z80check.kernel.problem.Cartridge;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.problem.Judgement;
import org.z80check.kernel.problem.Knowns;
import org.z80check.kernel.problem.LastCase;
import org.z80check.kernel.problem.Layout;
import org.z80check.kernel.problem.Linked;
import org.z80check.kernel.problem.Listing;
import org.z80check.kernel.problem.Slots;
import org.z80check.kernel.rules.Rules;

/** A routine, ready to be called with nothing but garbage. One thread may use it. */
public final class Testbed implements LastCase {
    /** In T-states. */
    public static final long USUAL_BUDGET = 300_000;

    /** Stands for whichever bank a caller has in a window. It is past any real one, and wraps to 0. */
    private static final int ANY_BANK = 0x1000;

    private static final Slots SLOTS = new Slots(Register.SLOTS, 0);

    /** The slots that devices may keep their state in. */
    public static final Span DEVICE_SLOTS = new Span(SLOTS.count(), 100);

    private final Build build;
    private final int entry;
    private final Backstage backstage;
    private final MemoryMap memory;
    private final Linked linked;
    private final Listing listing;
    private final Harness harness;
    private final Machine machine;

    /** {@code isVariable} says which of the program's own bytes outside ROM are garbage too. */
    public Testbed(Build build, int entry, Backstage backstage, IntPredicate isVariable) {
        this(build, entry, backstage, new Machine(memory(build, entry, backstage, isVariable), DEVICE_SLOTS.end()));
    }

    private Testbed(Build build, int entry, Backstage backstage, Machine machine) {
        this.build = build;
        this.entry = entry;
        this.backstage = backstage;
        this.machine = machine;
        memory = machine.memory();
        linked = new Linked(
                build.program(),
                build.image(),
                build.sections(),
                backstage.sp(),
                backstage.sp() - backstage.room().start(),
                0,
                backstage.returnAddress());
        listing = new Listing(linked, linked, memory, Map::of);
        harness = harness(Position.address(entry), true, IntObjectMaps.immutable.empty());
    }

    /** It shares this one's machine. */
    public Testbed withLowSp(int lowSp) {
        return new Testbed(build, entry, backstage.withLowSp(lowSp), machine);
    }

    public Build build() {
        return build;
    }

    public Backstage backstage() {
        return backstage;
    }

    @Override
    public Harness harness() {
        return harness;
    }

    /** One that starts elsewhere. Unless it is {@code called}, what is on the stack is garbage. */
    public Harness harness(int address, boolean called, ImmutableIntObjectMap<Behaviour> stubs) {
        BlockBuilder code = new BlockBuilder();
        if (called) {
            code.write(Access.Kind.POKE, Expr.of(backstage.sp()), Expr.of(backstage.returnAddress() & 0xFF));
            code.write(Access.Kind.POKE, Expr.of(backstage.sp() + 1), Expr.of(backstage.returnAddress() >> 8));
        }
        linked.enter(
                code,
                storage -> code.read(Access.Kind.GARBAGE, Expr.of(storage.garbageKey()))
                        .and(Garbage.max(storage.garbageKey()) == 1 ? 1 : 0xFF),
                backstage.sp(),
                address);
        Trial call = new Trial(
                build.cpu(),
                memory,
                stubs,
                Lists.immutable.of(new Trial.Compute(code.build()), new Trial.Call(address, true)),
                backstage.returnAddress(),
                Long.MAX_VALUE / 4,
                Monitors.NONE,
                Lists.immutable.empty());
        return new Harness(
                Layout.USUAL,
                listing,
                new Knowns(Map.of(), Map.of(), Map.of(), Expr.ONE),
                call,
                Rules.stayingInTheProgram(name -> ""),
                new Judgement(SLOTS),
                Optional.empty());
    }

    @Override
    public Machine machine() {
        return machine;
    }

    @Override
    public long onReturn(Expr expr) {
        return new Substitution(variable -> Expr.of(machine.slots()[variable.slot()]))
                .apply(expr)
                .min();
    }

    public int register(Register register) {
        return (int) machine.slots()[register.slot()];
    }

    /** The position of an address, in the banks as they now are. */
    public int position(int address) {
        return build.position(machine.bankAt(address), address);
    }

    /** Calls the routine. {@code garbage} gives a byte for each {@link Garbage} key. */
    public Ending run(IntUnaryOperator garbage, long budget, Observer observer) {
        return run(harness.trial().withCycleBudget(budget), garbage, observer);
    }

    public Ending run(Trial trial, IntUnaryOperator garbage, Observer observer) {
        machine.begin(0);
        machine.borrowGarbage(garbage);
        return new Interpreter(trial, machine, observer).run();
    }

    /** The call, on a machine with devices. */
    public Trial wired(Wiring wiring) {
        Trial plain = harness.trial();
        Trial.Call call = (Trial.Call) plain.stages().get(1);
        BlockBuilder code = new BlockBuilder();
        wiring.enter(code, call);
        return new Trial(
                plain.cpu(),
                memory,
                plain.stubs(),
                Lists.immutable.of(plain.stages().getFirst(), new Trial.Compute(code.build()), call),
                plain.returnAddress(),
                USUAL_BUDGET,
                plain.monitors(),
                plain.results(),
                wiring);
    }

    public Linked linked() {
        return linked;
    }

    private static MemoryMap memory(Build build, int entry, Backstage backstage, IntPredicate isVariable) {
        Banking banking = build.banking();
        Cartridge cartridge = new Cartridge(
                build.program().platform(),
                build.image(),
                window -> window.contains(Position.address(entry))
                        ? Position.bank(entry)
                        : build.hasChoice(banking.windowAt(window.start())) ? ANY_BANK : 0);
        MemoryMap.Builder builder = new MemoryMap.Builder();
        cartridge.load(builder);
        cartridge.connect(builder, true, 1);
        builder.clear(backstage.room());
        build.image()
                .segments()
                .reject(Segment::rom)
                .each(segment -> segment.span()
                        .addresses()
                        .filter(at -> !build.isRom(build.position(0, at)) && isVariable.test(at))
                        .forEach(at -> builder.unmark(at, MemoryMap.GIVEN)));
        Noise noise = new Noise(build.hardware());
        build.hardware().volatileRegisters().each(address -> builder.makeVolatile(address, noise.ofRegister(address)));
        IntStream.range(0, 0x100).forEach(port -> builder.makeVolatile(MemoryMap.PORTS_IN + port, noise.ofPort(port)));
        return builder.build();
    }
}
