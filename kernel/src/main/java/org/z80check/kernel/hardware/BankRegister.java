package org.z80check.kernel.hardware;

import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.machine.Device;
import org.z80check.emulator.machine.Trial;

/** Once a Game Boy Color's VBK or SVBK has been changed, the bits that choose no bank read as 1. While it is as on entry, the case says what it reads. */
public final class BankRegister implements Device {
    private final int register;
    private final int unusedBits;
    private final Variable onEntry;

    public BankRegister(SlotPool slots, BankedRam ram) {
        register = ram.register().orElseThrow();
        unusedBits = 0xFF ^ ram.mask();
        onEntry = slots.number("the bank of " + ram.label() + " on entry", 8);
    }

    @Override
    public void enter(BlockBuilder code, Trial.Call call) {
        code.set(onEntry, code.read(Access.Kind.PEEK, Expr.of(register)));
    }

    @Override
    public Expr read(Step step, Access.Kind kind, Expr address, Expr usual) {
        return kind == Access.Kind.LOAD
                ? address.eq(register)
                        .and(usual.ne(step.code().get(onEntry)))
                        .select(usual.or(Expr.of(unusedBits)), usual)
                : usual;
    }
}
