package org.z80check.kernel.hardware;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.machine.Device;

/** A {@code nextreg} is taken to select its register, where the hardware keeps the old one. This notes when that would show. */
public final class NextRegisters implements Device {
    static final Port SELECT = new Port(0x243B);
    static final Port ACCESS = new Port(0x253B);

    private final Variable stale;
    private final Variable mixed;

    public NextRegisters(SlotPool slots) {
        stale = slots.flag("the Next's register is stale");
        mixed = slots.flag("a stale register has been used");
    }

    @Override
    public ImmutableList<Unmodelled> unmodelled() {
        return Lists.immutable.of(new Unmodelled(
                mixed, "it uses the Next's register ports after a `nextreg`, and has not selected a register since"));
    }

    @Override
    public Expr read(Step step, Access.Kind kind, Expr address, Expr usual) {
        if (kind == Access.Kind.IN) {
            use(step.code(), ACCESS.matches(address).or(SELECT.matches(address)));
        }
        return usual;
    }

    @Override
    public void write(Step step, Access.Kind kind, Expr address, Expr value) {
        if (kind == Access.Kind.OUT) {
            use(step.code(), ACCESS.matches(address).and(Expr.of(!step.is("nextreg"))));
            SlotPool.putIf(step.code(), SELECT.matches(address), stale, Expr.of(step.is("nextreg")));
        }
    }

    private void use(BlockBuilder code, Expr when) {
        code.set(mixed, code.get(mixed).or(when.and(code.get(stale))));
    }
}
