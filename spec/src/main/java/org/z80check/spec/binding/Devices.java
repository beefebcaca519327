package org.z80check.spec.binding;

import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.machine.Device;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Trial;
import org.z80check.emulator.machine.Wiring;
import org.z80check.emulator.program.GameBoyRegisters;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.Span;
import org.z80check.kernel.hardware.AtomicPort;
import org.z80check.kernel.hardware.BankRegister;
import org.z80check.kernel.hardware.Guarding;
import org.z80check.kernel.hardware.Handler;
import org.z80check.kernel.hardware.InterruptStack;
import org.z80check.kernel.hardware.Interrupts;
import org.z80check.kernel.hardware.KeptBank;
import org.z80check.kernel.hardware.NextRegisters;
import org.z80check.kernel.hardware.Paging;
import org.z80check.kernel.hardware.Port;
import org.z80check.kernel.hardware.PortStream;
import org.z80check.kernel.hardware.Screen;
import org.z80check.kernel.hardware.SlotPool;
import org.z80check.kernel.hardware.Spacing;
import org.z80check.kernel.hardware.Timeline;
import org.z80check.kernel.hardware.WidePorts;
import org.z80check.kernel.problem.Rule;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Machinery;
import org.z80check.spec.contract.Place;

/** The devices that a contract asks for, in one layout, and the rules that they judge. */
final class Devices {
    /** No contract needs more slots or rules than this, beside those of its ports. */
    private static final int MOST_FIXED = 68;

    private static final int MOST_PER_PORT = 4;
    private static final int VBLANK_VECTOR = 0x40;
    private static final int JUMP = 0xC3;

    private final Machinery machinery;
    private final Addresses addresses;
    private final Furnishing furnishing;
    private final SlotPool slots;
    private final Timeline time;
    private final MutableList<Device> devices = Lists.mutable.empty();
    private final Optional<KeptBank> keptBank;
    private final Wiring wiring;

    Devices(Binding binding, Addresses addresses, Furnishing furnishing, boolean readsScreen) {
        this.addresses = addresses;
        this.furnishing = furnishing;
        Contract contract = binding.contract();
        machinery = contract.machinery();
        slots = new SlotPool(new Span(contract.slotCount(), most(contract)));
        time = new Timeline(slots, machinery.runningHandler().isPresent());
        keptBank = machinery
                .keepsBank()
                .map(unused -> new KeptBank(slots, binding.program().platform(), furnishing.memory()));
        addPorts();
        Optional<Screen> screen =
                machinery.video().isPresent() || readsScreen ? Optional.of(screen()) : Optional.empty();
        screen.ifPresent(devices::add);
        if (mayPage()) {
            devices.add(new Paging(slots, addresses.linked(), furnishing.memory()));
            if (binding.program().cpu() == Cpu.Z80N) {
                devices.add(new NextRegisters(slots));
            }
        }
        binding.ramUses()
                .select(use -> use.declared() && !use.ram().isInCartridge())
                .each(use -> devices.add(new BankRegister(slots, use.ram())));
        ImmutableList<Behaviour> interludes =
                machinery.interrupts().map(this::addInterrupts).orElseGet(Lists.immutable::empty);
        wiring = devices.isEmpty()
                ? Wiring.NONE
                : new Wiring(
                        Lists.immutable.<Device>of(slots, time).newWithAll(devices),
                        interludes,
                        time.inHandler(),
                        screen.flatMap(Screen::phase));
    }

    /** A bound on the slots that the devices need, and on their rules. */
    static int most(Contract contract) {
        Machinery machinery = contract.machinery();
        return MOST_FIXED
                + MOST_PER_PORT
                        * (machinery.ports().size()
                                + contract.declarations()
                                                .flatCollect(each -> each.fields()
                                                        .collect(field -> field.ownClause()
                                                                .orElse(each.clause())
                                                                .place()))
                                                .selectInstancesOf(Place.Port.class)
                                                .collectInt(Place.Port::number)
                                                .toSet()
                                                .size()
                                        * 2);
    }

    Wiring wiring() {
        return wiring;
    }

    /** Call it once all else is as the call finds it. */
    void enter(BlockBuilder code, Trial.Call call) {
        wiring.enter(code, call);
        keptBank.ifPresent(rule -> rule.remember(code));
    }

    ImmutableList<Rule.OnReturn> rules() {
        return Lists.immutable
                .<Rule.OnReturn>withAll(keptBank.stream().toList())
                .newWithAll(devices.selectInstancesOf(Guarding.class).flatCollect(Guarding::alarms));
    }

    private void addPorts() {
        PortCells ports = furnishing.ports();
        ports.streams().each(stream -> devices.add(new PortStream(slots, time, stream, ports.streams())));
        Stream.of(Access.Kind.IN, Access.Kind.OUT)
                .filter(direction -> ports.permitted(direction).anySatisfy(Port::isWide))
                .forEach(direction -> devices.add(new WidePorts(slots, time, direction, ports.permitted(direction))));
        machinery
                .spacings()
                .each(each -> devices.add(new Spacing(
                        slots, time, each.value().port(), each.value().cycles())));
        if (machinery.interrupts().isPresent()) {
            machinery.atomic().each(each -> devices.add(new AtomicPort(slots, time, each.value())));
        }
    }

    private Screen screen() {
        MemoryMap memory = furnishing.memory();
        IntSet given = IntSets.immutable
                .of(GameBoyRegisters.LCDC, GameBoyRegisters.STAT, GameBoyRegisters.LY)
                .select(register -> memory.has(register, MemoryMap.INPUT));
        machinery
                .video()
                .filter(unused -> given.containsAny(GameBoyRegisters.STAT, GameBoyRegisters.LY))
                .ifPresent(video -> {
                    throw video.error(
                            "`video` decides what rLY and rSTAT read, so neither can be an input",
                            "Declare it as scratch if the routine writes it.");
                });
        int vector = memory.value(VBLANK_VECTOR) == JUMP
                ? memory.value(VBLANK_VECTOR + 1) | memory.value(VBLANK_VECTOR + 2) << 8
                : VBLANK_VECTOR;
        boolean wakesAtVblank = machinery
                .runningHandler()
                .map(addresses::of)
                .filter(handler -> handler == VBLANK_VECTOR || handler == vector)
                .isPresent();
        return new Screen(
                slots,
                time,
                machinery.video().map(Machinery.Stated::value).orElse(Screen.Start.UNSTATED),
                given,
                wakesAtVblank);
    }

    /** A handler may write anywhere. */
    private boolean mayPage() {
        Program program = addresses.linked().program();
        return machinery.runningHandler().isPresent()
                ? !program.platform().isGameBoy()
                : Paging.isAtRisk(
                        program,
                        furnishing
                                .ports()
                                .permitted(Access.Kind.OUT)
                                .collectInt(Port::low)
                                .toSet(),
                        furnishing.memory());
    }

    private ImmutableList<Behaviour> addInterrupts(Interrupts.OnEntry onEntry) {
        InterruptStack stack = new InterruptStack(slots, time, addresses.linked(), furnishing.memory());
        Optional<Handler> handler = machinery
                .handler()
                .map(place -> new Handler(
                        slots,
                        time,
                        addresses.linked().program(),
                        addresses.of(place),
                        furnishing.excuses().toImmutableSortedListBy(Handler.Excuse::cell)));
        Interrupts interrupts = new Interrupts(
                slots,
                time,
                onEntry,
                addresses.linked().program(),
                stack,
                handler,
                furnishing.memory().has(GameBoyRegisters.IE, MemoryMap.INPUT));
        ImmutableList<Behaviour> interludes = interrupts.interludes(devices.toImmutable());
        devices.with(stack).add(interrupts);
        return interludes;
    }
}
