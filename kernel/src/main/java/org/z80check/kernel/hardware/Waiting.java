package org.z80check.kernel.hardware;

import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Device;
import org.z80check.emulator.program.Program;

/** Tells when the routine is waiting for its handler, so that an interrupt must come. */
final class Waiting {

    private static final int BYTES_PER_SLOT = 7;
    private static final Set<Register> DRIFTING = Set.of(Register.R, Register.Q);

    private final boolean isGameBoy;
    private final ImmutableList<ImmutableList<Register>> groups;

    /** The registers at the last jump back. */
    private final ImmutableList<Variable> before;

    /** Where that jump went, or 0 if anything has been written or read from hardware since. */
    private final Variable head;

    private final Variable spinning;

    Waiting(SlotPool slots, Program program) {
        isGameBoy = program.platform().isGameBoy();
        groups = Lists.immutable.withAll(program.cpu()
                .registers()
                .select(each -> each.variable().max() == 0xFF && !DRIFTING.contains(each))
                .chunk(BYTES_PER_SLOT)
                .collect(each -> each.toImmutableList()));
        before = groups.collect(
                group -> slots.number("the loop's " + group.getFirst().label(), Byte.SIZE * BYTES_PER_SLOT));
        head = slots.number("the loop's head", 17);
        spinning = slots.flag("spinning");
    }

    /** It has gone round a loop that changes nothing. */
    Expr holds() {
        return spinning;
    }

    void reset(BlockBuilder code) {
        code.set(head, Expr.ZERO);
        code.set(spinning, Expr.ZERO);
        before.each(slot -> code.set(slot, Expr.ZERO));
    }

    void access(BlockBuilder code, Access.Kind kind, Expr address) {
        Expr changes =
                switch (kind) {
                    case STORE, IN, OUT -> Expr.ONE;
                    case LOAD -> Expr.of(isGameBoy).and(address.within(0xFF00, 0xFF7F));
                    default -> Expr.ZERO;
                };
        SlotPool.putIf(code, changes, head, Expr.ZERO);
    }

    void after(Device.Step step) {
        BlockBuilder code = step.code();
        code.set(spinning, Expr.ZERO);
        if (step.is("jr") || step.is("jp")) {
            Expr target = code.get(Register.PC.variable());
            Expr back = target.le(Register.PC.variable());
            ImmutableList<Expr> now = groups.collect(group -> group.injectInto(
                    Expr.ZERO, (packed, each) -> packed.shl(Byte.SIZE).or(each.variable())));
            code.set(
                    spinning,
                    back.and(head.eq(target.add(1)))
                            .and(Expr.all(now.collectWithIndex((each, i) -> each.eq(before.get(i)))
                                    .castToList())));
            SlotPool.putIf(code, back, head, target.add(1));
            before.forEachWithIndex((slot, i) -> SlotPool.putIf(code, back, slot, now.get(i)));
        }
    }
}
