package org.z80check.kernel.hardware;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.isa.Operand;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Banking;
import org.z80check.emulator.machine.Chance;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Trial;
import org.z80check.emulator.program.Span;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.Linked;

/** What an interrupt writes below SP, which must be memory that the routine may write. */
public final class InterruptStack implements Guarding {
    /** A return address and seven pairs. */
    private static final int USUAL_DEPTH = 16;

    private static final int DEEPEST = 256;
    private static final Variable SP = Register.SP.variable();

    /** Some writes, and when they are the ones to make. */
    record Depth(Expr applies, Consumer<BlockBuilder> write) {}

    private final Timeline time;
    private final Linked linked;
    private final ImmutableList<Span> writable;

    /** The lowest byte of the stack's room that the routine has used. Below it, there is only garbage to spoil. */
    private final Variable lowest;

    /** SP when a known handler began, or 0 if that was on the stack or the handler has left it for its own. */
    private final Variable interrupted;

    private final Alarm stray;

    public InterruptStack(SlotPool slots, Timeline time, Linked linked, MemoryMap memory) {
        this.time = time;
        interrupted = slots.number("SP at the interrupt", 16);
        this.linked = linked;
        writable = Span.runs(
                0x10000,
                address -> (address < linked.sp() && address >= linked.sp() - linked.stackRoom())
                        || (memory.has(memory.cell(address, Banking.AS_ON_ENTRY), MemoryMap.PERMITTED)
                                && !memory.has(address, MemoryMap.ROM | MemoryMap.MAPPER)));
        lowest = slots.number("the lowest byte of the stack", 16);
        stray = new Alarm(
                slots,
                FindingKind.STRAY_WRITE,
                "the interrupt",
                (run, address) -> "SP points at data, and the interrupt writes "
                        + run.harness().listing().name((int) address) + ", which the routine may not write");
    }

    @Override
    public void enter(BlockBuilder code, Trial.Call call) {
        code.set(lowest, code.get(SP));
    }

    @Override
    public Expr read(Step step, Access.Kind kind, Expr address, Expr usual) {
        write(step, kind, address, usual);
        return usual;
    }

    @Override
    public void write(Step step, Access.Kind kind, Expr address, Expr value) {
        if (kind == Access.Kind.LOAD || kind == Access.Kind.STORE) {
            BlockBuilder code = step.code();
            SlotPool.putIf(
                    code,
                    Expr.of(linked.sp() - linked.allowance()).le(address).and(address.lt(code.get(lowest))),
                    lowest,
                    address);
        }
        if (kind == Access.Kind.STORE && time.inHandler().isPresent()) {
            guardHandler(step.code(), address);
        }
    }

    /** A handler's pushes and locals go on down the data that SP pointed at. */
    private void guardHandler(BlockBuilder code, Expr address) {
        Expr inData = time.inRoutine(code).not().and(interrupted.le(SP.add(DEEPEST)));
        stray.raise(
                code,
                inData.and(SP.le(address.add(2)))
                        .and(address.lt(interrupted))
                        .and(Span.anyContains(writable, address).not()),
                address);
    }

    /** For a handler that is known, and pushes the rest itself. */
    Depth returnAddress() {
        return new Depth(Expr.ONE, code -> {
            Expr pc = Register.PC.variable();
            guard(code, 2);
            code.set(interrupted, Register.ON_STACK.variable().select(Expr.ZERO, SP));
            code.write(Access.Kind.POKE, below(1), pc.shr(8));
            code.write(Access.Kind.POKE, below(2), pc.and(0xFF));
        });
    }

    /** For one that is not, and may use any amount of stack. Each writes only as deep as could matter. */
    List<Depth> unknownBytes() {
        Expr onStack = Register.ON_STACK.variable();
        Expr shallow = onStack.and(SP.within(linked.sp() - linked.allowance(), linked.sp()))
                .and(SP.le(lowest.add(2)));
        Expr deep = onStack.and(lowest.add(USUAL_DEPTH).lt(SP));
        return List.of(
                new Depth(shallow, code -> spoil(code, 2)),
                new Depth(deep, code -> {
                    spoilRoom(code);
                    spoil(code, USUAL_DEPTH);
                }),
                new Depth(shallow.or(deep).not(), code -> spoil(code, USUAL_DEPTH)));
    }

    private void spoil(BlockBuilder code, int bytes) {
        guard(code, bytes);
        for (int depth = 1; depth <= bytes; depth++) {
            code.write(Access.Kind.POKE, below(depth), garbage(code, depth - 1));
        }
    }

    private void spoilRoom(BlockBuilder code) {
        for (int depth = 1; depth <= Math.min(DEEPEST, linked.allowance()); depth++) {
            Expr address = Expr.of(linked.sp() - depth);
            code.write(
                    Access.Kind.POKE,
                    address,
                    address.lt(SP)
                            .select(garbage(code, USUAL_DEPTH + depth - 1), code.read(Access.Kind.PEEK, address)));
        }
    }

    private void guard(BlockBuilder code, int bytes) {
        for (int depth = 1; depth <= bytes; depth++) {
            Expr address = below(depth);
            stray.raise(code, Span.anyContains(writable, address).not(), address);
        }
    }

    private static Expr below(int depth) {
        return SP.add(-depth).and(0xFFFF);
    }

    private static Expr garbage(BlockBuilder code, int index) {
        return code.read(Access.Kind.GARBAGE, Expr.of(Chance.pushed(index)));
    }

    @Override
    public ImmutableList<Alarm> alarms() {
        return Lists.immutable.of(stray);
    }

    @Override
    public void after(Step step) {
        if (time.inHandler().isPresent()
                && step.form().filter(InterruptStack::loadsSp).isPresent()) {
            step.code().set(interrupted, Expr.ZERO);
        }
    }

    /** A move from another register may only make room for locals. */
    private static boolean loadsSp(Form form) {
        return form.is("ld", "sp")
                && Set.of(Operand.Kind.WORD, Operand.Kind.ADDRESS)
                        .contains(form.operands().getLast().kind());
    }
}
