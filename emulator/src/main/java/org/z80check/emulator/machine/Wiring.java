package org.z80check.emulator.machine;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.isa.Register;

/** What a trial's machine has beside its CPU and memory. Threads share one. */
public final class Wiring {
    public static final Wiring NONE =
            new Wiring(Lists.immutable.empty(), Lists.immutable.empty(), Optional.empty(), Optional.empty());

    /** For the prover, where the routine may wait for hardware that repeats itself. Its time counts only by the remainder of {@code period}.
     *
     * @param progress counts what the routine has done beside waiting
     * @param mistimed the flag that an access at a bad time raises
     */
    public record Phase(int period, Variable progress, Variable mistimed) {}

    private final ImmutableList<Device> devices;
    private final ImmutableList<Behaviour> interludes;
    private final Optional<Variable> inHandler;

    private final Optional<Phase> phase;
    private final Map<Form, Behaviour> wired;
    private final Consumer<Form> asked;

    /**
     * Each of the {@code interludes} runs between two instructions if its condition holds, as an interrupt does; no two hold at once. While
     * the slot {@code inHandler} is set, the instructions are not the routine's.  */
    public Wiring(
            ImmutableList<Device> devices,
            ImmutableList<Behaviour> interludes,
            Optional<Variable> inHandler,
            Optional<Phase> phase) {
        this.phase = phase;

        this.devices = devices;
        this.interludes = interludes;
        this.inHandler = inHandler;
        wired = new ConcurrentHashMap<>();
        asked = form -> {};
    }

    /** The same, which notes each form that it is asked for. */
    Wiring(Wiring same, Consulted notes) {
        phase = same.phase;
        devices = same.devices;
        interludes = same.interludes;
        inHandler = same.inHandler;
        wired = same.wired;
        asked = notes.wiredForms()::add;
    }

    public boolean isEmpty() {
        return devices.isEmpty();
    }

    public ImmutableList<Behaviour> interludes() {
        return interludes;
    }

    public Optional<Variable> inHandler() {
        return inHandler;
    }

    public ImmutableList<Device.Unmodelled> unmodelled() {
        return devices.flatCollect(Device::unmodelled);
    }

    public Optional<Phase> phase() {
        return phase;
    }

    public void enter(BlockBuilder code, Trial.Call call) {
        devices.each(device -> device.enter(code, call));
    }

    /** What an instruction does on this machine. */
    public Behaviour behaviour(Form form) {
        if (isEmpty()) {
            return form.behaviour();
        }
        asked.accept(form);
        return wired.computeIfAbsent(form, unused -> wire(form.behaviour(), Optional.of(form)));
    }

    public Behaviour stub(Behaviour plain) {
        return isEmpty() ? plain : wire(plain, Optional.empty());
    }

    /** Where interrupts come, an interlude says what becomes of a {@code halt}. */
    private Behaviour wire(Behaviour plain, Optional<Form> form) {
        boolean waits = interludes.notEmpty() && form.filter(Wiring::isHalt).isPresent();
        return Behaviour.of(
                plain.condition(),
                wire(plain.taken(), form),
                wire(plain.notTaken(), form),
                waits ? Behaviour.Flow.PLAIN : plain.flow());
    }

    public static boolean isHalt(Form form) {
        return form.mnemonic().equals("halt");
    }

    private Block wire(Behaviour.Arm arm, Optional<Form> form) {
        BlockBuilder code = new BlockBuilder();
        long ticks = arm.assigned(Register.TICKS).min();
        Block.Effects effects = new Block.Effects() {
            private int left = arm.block().accesses().count(access -> isMemory(access.kind()));

            @Override
            public Expr read(Access.Kind kind, Expr address) {
                Device.Step step = next(kind);
                return devices.injectInto(
                        code.read(kind, address), (value, device) -> device.read(step, kind, address, value));
            }

            @Override
            public void write(Access.Kind kind, Expr address, Expr value) {
                Device.Step step = next(kind);
                code.write(kind, address, value);
                devices.each(device -> device.write(step, kind, address, value));
            }

            private Device.Step next(Access.Kind kind) {
                return new Device.Step(code, form, ticks, isMemory(kind) ? left-- : left);
            }
        };
        arm.block().apply(slot -> slot, effects).each(each -> code.set(each.target(), each.value()));
        Device.Step done = new Device.Step(code, form, ticks, 0);
        devices.each(device -> device.after(done));
        return code.build();
    }

    private static boolean isMemory(Access.Kind kind) {
        return kind == Access.Kind.LOAD || kind == Access.Kind.STORE;
    }
}
