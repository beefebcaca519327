package org.z80check.kernel.hardware;

import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.machine.Device;

/** Once a Game Boy Color's VBK or SVBK has been written, the bits that choose no bank read as 1. Until then, the case says what it reads. */
public final class BankRegister implements Device {
    private final int register;
    private final int unusedBits;
    private final Variable written;

    public BankRegister(SlotPool slots, BankedRam ram) {
        register = ram.register().orElseThrow();
        unusedBits = 0xFF ^ ram.mask();
        written = slots.flag("the bank of " + ram.label() + " has been chosen");
    }

    @Override
    public Expr read(Step step, Access.Kind kind, Expr address, Expr usual) {
        return kind == Access.Kind.LOAD
                ? address.eq(register).and(step.code().get(written)).select(usual.or(Expr.of(unusedBits)), usual)
                : usual;
    }

    @Override
    public void write(Step step, Access.Kind kind, Expr address, Expr value) {
        if (kind == Access.Kind.STORE) {
            SlotPool.putIf(step.code(), address.eq(register), written, Expr.ONE);
        }
    }
}
