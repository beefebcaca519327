package org.z80check.kernel.hardware;

import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Device;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Trial;
import org.z80check.emulator.program.Platform;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.Span;
import org.z80check.kernel.problem.Linked;

/** Notes when the routine uses memory that a bank register which is not emulated may have changed. There is then no proof. */
public final class Paging implements Device {
    private static final Port SPECTRUM_PAGING = new Port(0x7FFD);
    private static final Port SPECTRUM_MORE_PAGING = new Port(0x1FFD);
    private static final Port MSX_SLOTS = new Port(0xA8);
    private static final Port SEGA_MEMORY_CONTROL = new Port(0x3E);

    private static final ImmutableList<Port> NEXT_PAGING =
            Lists.immutable.of(new Port(0xDFFD), new Port(0x123B), new Port(0xE3));

    private static final IntSet SEGA_REGISTERS =
            IntSets.immutable.withAll(IntStream.rangeClosed(BankedRam.SEGA_CONTROL, 0xFFFF));

    /** The Next's registers that page 8 KiB each, and the one that pages as a Spectrum 128 does. */
    private static final int FIRST_MMU_REGISTER = 0x50;

    private static final int MAPPING_REGISTER = 0x8E;

    /** Sets of pages of 8 KiB. A Spectrum 128 switches its ROM and its top 16 KiB. */
    private static final Expr ALL = Expr.of(0xFF);

    private static final Expr ROM_AND_TOP = Expr.of(0xC3);

    private final Program program;
    private final Span stack;
    private final Variable paged;
    private final Variable selected;
    private final Variable used;

    /** The Sega mapper's registers that are plain memory in this trial. */
    private final IntSet unwired;

    /** The stack is taken to stay, since z80check has chosen its place. */
    public Paging(SlotPool slots, Linked linked, MemoryMap memory) {
        unwired = SEGA_REGISTERS.reject(address -> memory.has(address, MemoryMap.MAPPER));

        program = linked.program();
        stack = new Span(linked.sp() - linked.stackRoom(), linked.stackRoom() + Linked.GAP);
        paged = slots.number("pages switched", 8);
        selected = slots.number("the Next's register", 8);
        used = slots.flag("a switched page has been used");
    }

    /** Whether a routine could write to such a register, if it may use the ports with these low bytes. */
    public static boolean isAtRisk(Program program, IntSet ports, MemoryMap memory) {
        return program.platform() == Platform.MASTER_SYSTEM
                ? SEGA_REGISTERS.anySatisfy(at -> memory.has(at, MemoryMap.PERMITTED)
                                || memory.has(memory.canonical(at), MemoryMap.PERMITTED))
                        || ports.contains(SEGA_MEMORY_CONTROL.low())
                : ports.containsAny(SPECTRUM_PAGING.low(), MSX_SLOTS.low())
                        || (program.cpu() == Cpu.Z80N && NEXT_PAGING.anySatisfy(port -> ports.contains(port.low())));
    }

    @Override
    public ImmutableList<Unmodelled> unmodelled() {
        return Lists.immutable.of(
                new Unmodelled(used, "it uses memory after a write to a bank register that is not emulated"));
    }

    @Override
    public void enter(BlockBuilder code, Trial.Call call) {
        code.set(selected, Expr.of(MAPPING_REGISTER));
    }

    @Override
    public Expr read(Step step, Access.Kind kind, Expr address, Expr usual) {
        if (kind == Access.Kind.LOAD) {
            use(step.code(), address);
        }
        return usual;
    }

    @Override
    public void write(Step step, Access.Kind kind, Expr address, Expr value) {
        BlockBuilder code = step.code();
        boolean sega = program.platform() == Platform.MASTER_SYSTEM;
        if (kind == Access.Kind.STORE) {
            use(code, address);
            if (sega) {
                pageSega(code, address, value);
            }
        } else if (kind == Access.Kind.OUT && sega) {
            page(code, SEGA_MEMORY_CONTROL.matches(address), ALL);
        } else if (kind == Access.Kind.OUT) {
            // A Spectrum 128 looks only at two address lines, so `out ($FD),a` pages too.
            page(code, address.and(0x80FF).eq(SPECTRUM_PAGING.low()), ROM_AND_TOP);
            page(code, SPECTRUM_MORE_PAGING.matches(address).or(MSX_SLOTS.matches(address)), ALL);
            if (program.cpu() == Cpu.Z80N) {
                pageNext(code, address, value);
            }
        }
    }

    private void pageSega(BlockBuilder code, Expr address, Expr value) {
        int bits = BankedRam.SEGA_RARE_BITS | (unwired.contains(BankedRam.SEGA_CONTROL) ? BankedRam.SEGA_RAM_BIT : 0);
        page(code, address.eq(BankedRam.SEGA_CONTROL).and(value.and(bits).isTrue()), ALL);
        unwired.select(register -> register > BankedRam.SEGA_CONTROL)
                .each(register ->
                        page(code, address.eq(register), Expr.of(3 << (2 * (register - BankedRam.SEGA_CONTROL - 1)))));
    }

    private void pageNext(BlockBuilder code, Expr address, Expr value) {

        Expr register = code.get(selected);
        Expr written = NextRegisters.ACCESS.matches(address);
        page(code, written.and(register.and(0xF8).eq(FIRST_MMU_REGISTER)), Expr.ONE.shl(register.and(7)));
        page(code, written.and(register.eq(MAPPING_REGISTER)).or(Port.anyMatches(NEXT_PAGING, address)), ALL);
        SlotPool.putIf(code, NextRegisters.SELECT.matches(address), selected, value);
    }

    @Override
    public void after(Step step) {
        if (step.form().isPresent()) {
            Expr page = Register.PC.variable().shr(13);
            step.code().set(used, step.code().get(used).or(paged.shr(page).and(1)));
        }
    }

    private void page(BlockBuilder code, Expr when, Expr pages) {
        SlotPool.putIf(code, when, paged, code.get(paged).or(pages));
    }

    private void use(BlockBuilder code, Expr address) {
        Expr switched = code.get(paged).shr(address.shr(13)).and(1);
        code.set(
                used,
                code.get(used)
                        .or(switched.and(
                                address.within(stack.start(), stack.end() - 1).not())));
    }
}
