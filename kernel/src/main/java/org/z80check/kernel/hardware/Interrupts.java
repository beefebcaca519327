package org.z80check.kernel.hardware;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.ImmutableIntIntMap;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Chance;
import org.z80check.emulator.machine.Device;
import org.z80check.emulator.machine.Trial;
import org.z80check.emulator.program.GameBoyRegisters;
import org.z80check.emulator.program.Program;

/**
 * When interrupts come. One comes after the instruction that the case chooses, if that allows it. Others come only
 * to a routine that waits for them. It must be the last device, since it hides a handler's T-states.
 */
public final class Interrupts implements Device {
    /** Their state when the routine is called. */
    public enum OnEntry {
        ON,
        OFF,
        ANY
    }

    /** The bits of the moment that count, by {@link Chance#MOMENT_SCALE}. */
    private static final int[] MOMENT_BITS = {8, 3, 4, 5, 6, 11, 16, 24};

    private final Timeline time;
    private final OnEntry onEntry;
    private final Cpu cpu;
    private final boolean isGameBoy;
    private final InterruptStack stack;
    private final Optional<Handler> handler;
    private final Variable moment;
    private final Variable count;
    private final Variable served;
    private final Variable allowed;
    private final Variable masked;

    /** Whether the contract says what IE holds. Garbage there is taken to enable something. */
    private final boolean givesMask;

    /** An interrupt has ended a {@code halt}, and has been neither taken nor cleared. */
    private final Variable pending;

    private final Variable haltBug;

    /** IF or IE has been written since, so another source or none may be pending. */
    private final Variable retracted;

    private final Variable mistaken;
    private final Variable halted;
    private final Variable readIff;

    public Interrupts(
            SlotPool slots,
            Timeline time,
            OnEntry onEntry,
            Program program,
            InterruptStack stack,
            Optional<Handler> handler,
            boolean givesMask) {
        this.givesMask = givesMask;
        this.time = time;
        this.onEntry = onEntry;
        cpu = program.cpu();
        isGameBoy = program.platform().isGameBoy();
        this.stack = stack;
        this.handler = handler;
        moment = slots.number("the interrupt's moment", 24);
        count = slots.number("instructions", 32);
        served = slots.flag("the interrupt has come");
        allowed = slots.flag("an interrupt may come");
        masked = slots.flag("interrupts are masked");
        halted = slots.flag("halted");
        pending = slots.flag("an interrupt is pending");
        haltBug = slots.flag("the halt bug may strike");
        retracted = slots.flag("IF or IE has changed");
        mistaken = slots.flag("a pending interrupt is in doubt");
        readIff = slots.flag("P/V shows IFF2");
    }

    /** The garbage that has the interrupt come after so many instructions. */
    public static ImmutableIntIntMap after(int instructions) {
        return IntIntMaps.mutable
                .empty()
                .withKeyValue(Chance.MOMENT.key(), instructions & 0xFF)
                .withKeyValue(Chance.MOMENT_MIDDLE.key(), instructions >> 8 & 0xFF)
                .withKeyValue(Chance.MOMENT_HIGH.key(), instructions >> 16 & 0xFF)
                .withKeyValue(Chance.MOMENT_SCALE.key(), MOMENT_BITS.length - 1)
                .toImmutable();
    }

    @Override
    public void enter(BlockBuilder code, Trial.Call call) {
        if (onEntry != OnEntry.ANY) {
            enable(code, onEntry == OnEntry.ON);
        }
        handler.ifPresent(known -> known.enter(code));
        if (isGameBoy && givesMask) {
            code.set(masked, masks(code.read(Access.Kind.PEEK, Expr.of(GameBoyRegisters.IE))));
        }
        if (call.checked()) {
            Expr scale = Chance.MOMENT_SCALE.read(code);
            Expr mask = Expr.ZERO;
            for (int i = 0; i < MOMENT_BITS.length; i++) {
                mask = scale.eq(i).select(Expr.of((1L << MOMENT_BITS[i]) - 1), mask);
            }
            SlotPool.put(
                    code,
                    moment,
                    Chance.MOMENT
                            .read(code)
                            .or(Chance.MOMENT_MIDDLE.read(code).shl(8))
                            .or(Chance.MOMENT_HIGH.read(code).shl(16))
                            .and(mask));
        }
    }

    @Override
    public Expr read(Step step, Access.Kind kind, Expr address, Expr usual) {
        handler.ifPresent(known -> known.access(step.code(), kind, address));
        if (kind != Access.Kind.LOAD || !isGameBoy) {
            return usual;
        }
        BlockBuilder code = step.code();
        Expr enables = enables(code, code.read(Access.Kind.PEEK, Expr.of(GameBoyRegisters.IE)));
        Expr unseen = code.get(pending).and(code.get(retracted).not()).and(masks(usual.and(enables)));
        return address.eq(GameBoyRegisters.IE)
                .select(
                        enables(code, usual),
                        address.eq(GameBoyRegisters.IF)
                                .and(unseen)
                                .select(
                                        usual.or(enables.and(Expr.ZERO.sub(enables))
                                                .and(0x1F)),
                                        usual));
    }

    private Expr enables(BlockBuilder code, Expr stored) {
        return givesMask ? stored : stored.or(masks(stored).and(code.get(masked).not()));
    }

    @Override
    public void write(Step step, Access.Kind kind, Expr address, Expr value) {
        handler.ifPresent(known -> known.access(step.code(), kind, address));
        if (kind == Access.Kind.STORE && isGameBoy) {
            SlotPool.putIf(step.code(), address.eq(GameBoyRegisters.IE), masked, masks(value));
            SlotPool.putIf(step.code(), address.eq(GameBoyRegisters.IF).and(masks(value)), pending, Expr.ZERO);
            Expr partly = address.eq(GameBoyRegisters.IF)
                    .or(address.eq(GameBoyRegisters.IE))
                    .and(value.and(0x1F).ne(Expr.of(0x1F)));
            step.code()
                    .set(
                            retracted,
                            step.code()
                                    .get(retracted)
                                    .or(partly)
                                    .and(step.code().get(pending)));
        }
    }

    /** With no bit set in a Game Boy's IE, no interrupt is taken. */
    private static Expr masks(Expr enables) {
        return enables.and(0x1F).not();
    }

    @Override
    public ImmutableList<Unmodelled> unmodelled() {
        return Lists.immutable.of(
                new Unmodelled(
                        haltBug,
                        "it halts with interrupts disabled and no `nop` after it, so the next byte may be read twice"),
                new Unmodelled(
                        mistaken,
                        "it enables interrupts with one pending from a `halt`, and has written rIF or rIE since or halts again at once"));
    }

    @Override
    public void after(Step step) {
        BlockBuilder code = step.code();
        Expr own = time.inRoutine(code);
        // A Z80 takes no interrupt after a prefix or any `ei`. On the SM83, `ei` only sets IME late.
        Expr shielded =
                step.is("ei") ? (isGameBoy ? Register.IFF1.variable().not() : Expr.ONE) : Expr.of(step.is("db"));
        code.set(allowed, own.and(shielded.not()));
        code.set(halted, Expr.of(step.is("halt")));
        code.set(readIff, Expr.of(step.form().filter(Interrupts::readsIff).isPresent()));
        SlotPool.put(code, count, code.get(count).add(own));
        handler.ifPresent(known -> known.after(step));
    }

    /** Whether it is {@code ld a,i} or {@code ld a,r}. */
    public static boolean readsIff(Form form) {
        return form.is("ld", "a", "i") || form.is("ld", "a", "r");
    }

    /** What may happen between two instructions. The {@code listeners} hear of each interrupt. */
    public ImmutableList<Behaviour> interludes(ImmutableList<Device> listeners) {
        BlockBuilder now = new BlockBuilder();
        Expr enabled = allowed.and(Register.IFF1.variable());
        Expr wakes = masked.not();
        Expr awaited = halted.or(pending)
                .or(handler.map(Handler::isAwaited).orElse(Expr.ZERO))
                .and(wakes);
        Expr comes = enabled.and(awaited.or(served.or(masked).not().and(count.eq(moment))));
        MutableList<Behaviour> all = Lists.mutable.empty();
        handler.ifPresent(known -> all.add(known.resumption()));
        Expr resumes = isGameBoy ? wakes : enabled;
        all.add(Behaviour.of(halted.and(resumes.not()), now.build(), now.build(), Behaviour.Flow.HALT));
        if (isGameBoy) {
            all.add(Behaviour.of(
                    halted.and(wakes).and(enabled.not()), resumption(listeners), now.build(), Behaviour.Flow.PLAIN));
        }
        for (InterruptStack.Depth depth : handler.isPresent() ? List.of(stack.returnAddress()) : stack.unknownBytes()) {
            BlockBuilder code = new BlockBuilder();
            depth.write().accept(code);
            listeners.each(device -> device.interrupt(code, awaited.and(pending.not())));
            accept(code, awaited);
            all.add(Behaviour.of(comes.and(depth.applies()), code.build(), now.build(), Behaviour.Flow.CALL));
        }
        return all.toImmutable();
    }

    /** With IME clear, an SM83 goes on after {@code halt} once an interrupt is pending, and does not take it. */
    private Block resumption(ImmutableList<Device> listeners) {
        BlockBuilder code = new BlockBuilder();
        code.set(
                haltBug,
                haltBug.or(code.read(Access.Kind.PEEK, Register.PC.variable()).isTrue()));
        code.set(halted, Expr.ZERO);
        code.set(pending, Expr.ONE);
        listeners.each(device -> device.idle(code));
        return code.build();
    }

    private void accept(BlockBuilder code, Expr awaited) {
        if (cpu.has(Register.IFF2)) {
            // An NMOS Z80 has cleared IFF2 by the time that `ld a,i` copies it.
            code.set(Register.PARITY.variable(), Register.PARITY.variable().and(readIff.not()));
            code.set(
                    Register.R.variable(),
                    Register.R.variable().and(0x80).or(Chance.REFRESH.read(code).and(0x7F)));
        }
        code.set(mistaken, mistaken.or(pending.and(retracted.or(halted))));
        code.set(retracted, Expr.ZERO);
        code.set(served, served.or(awaited.not()));
        code.set(allowed, Expr.ZERO);
        code.set(pending, Expr.ZERO);
        code.set(halted, Expr.ZERO);
        handler.ifPresent(known -> {
            enable(code, false);
            known.begin(code);
        });
    }

    private void enable(BlockBuilder code, boolean enabled) {
        Stream.of(Register.IFF1, Register.IFF2)
                .filter(cpu::has)
                .forEach(flag -> code.set(flag.variable(), Expr.of(enabled)));
    }
}
