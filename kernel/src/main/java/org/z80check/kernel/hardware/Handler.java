package org.z80check.kernel.hardware;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Device;
import org.z80check.emulator.program.Program;

/** The program's own interrupt handler. Its T-states, stack, ports and writes are not charged to the routine. */
public final class Handler {

    /** A handler that takes longer is charged after all, so that one which never returns times out. */
    private static final int LONGEST_RUN = 1_000_000;

    /** No machine's frame is longer, in T-states. */
    private static final int LONGEST_FRAME = 72_000;

    private static final ImmutableList<Register> UNCHARGED = Lists.immutable.of(
            Register.STACK_DEPTH, Register.ON_STACK, Register.FROM_STACK, Register.FROM_STACK_AT, Register.EFFECTS);

    /** A cell that the routine must put back, and the cell that gathers the bits which the handler has changed in it. */
    public record Excuse(int cell, int changes) {}

    private final int address;
    private final ImmutableList<Excuse> excuses;
    private final Variable running;
    private final Variable resumeAt;
    private final Variable resumeWith;

    /** T-states since the handler last began or ended. */
    private final Variable since;

    private final Waiting waiting;

    public Handler(SlotPool slots, Timeline time, Program program, int address, ImmutableList<Excuse> excuses) {

        this.address = address;
        this.excuses = excuses;
        running = time.inHandler().orElseThrow();
        resumeAt = slots.number("PC after the handler", 16);
        resumeWith = slots.number("SP after the handler", 16);
        since = slots.number("since the handler", 40);
        waiting = new Waiting(slots, program);
    }

    void enter(BlockBuilder code) {
        excuses.each(excuse -> code.write(Access.Kind.POKE, Expr.of(excuse.changes), Expr.ZERO));
    }

    Expr isAwaited() {
        return waiting.holds().or(Expr.of(LONGEST_FRAME).lt(since));
    }

    void access(BlockBuilder code, Access.Kind kind, Expr at) {
        waiting.access(code, kind, at);
    }

    /** The return address has been written. */
    void begin(BlockBuilder code) {
        Variable sp = Register.SP.variable();
        code.set(resumeAt, Register.PC.variable());
        code.set(resumeWith, sp);
        SlotPool.put(code, sp, sp.add(-2));
        code.set(Register.PC.variable(), Expr.of(address));

        change(code, true);
    }

    /** It is over once PC and SP are back, by whatever instruction. */
    Behaviour resumption() {
        BlockBuilder code = new BlockBuilder();
        change(code, false);
        code.set(resumeAt, Expr.ZERO);
        code.set(resumeWith, Expr.ZERO);
        Expr back = running.and(Register.PC.variable().eq(resumeAt))
                .and(Register.SP.variable().eq(resumeWith));
        return Behaviour.of(back, code.build(), new BlockBuilder().build(), Behaviour.Flow.PLAIN);
    }

    private void change(BlockBuilder code, boolean begins) {
        code.set(running, Expr.of(begins));
        code.set(since, Expr.ZERO);
        waiting.reset(code);
        for (Excuse excuse : excuses) {
            Expr changes = Expr.of(excuse.changes);
            code.write(
                    Access.Kind.POKE,
                    changes,
                    code.read(Access.Kind.PEEK, changes).xor(code.read(Access.Kind.PEEK, Expr.of(excuse.cell))));
        }
    }

    /** Follows each instruction. */
    void after(Device.Step step) {
        BlockBuilder code = step.code();
        waiting.after(step);
        Variable ticks = Register.TICKS.variable();
        SlotPool.put(code, since, since.add(code.get(ticks)));
        SlotPool.putIf(code, running.and(since.lt(Expr.of(LONGEST_RUN))), ticks, Expr.ZERO);
        UNCHARGED.each(
                gauge -> code.set(gauge.variable(), running.select(gauge.variable(), code.get(gauge.variable()))));
    }
}
