package org.z80check.spec.binding;

import java.util.Set;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.isa.Register;
import org.z80check.spec.contract.Environment;

/** The blocks and stubs that stand in for the routine's caller and for missing code. */
final class Stages {
    private Stages() {}

    /** Sets the machine up as a CALL to {@code entry} leaves it. Only cells that are {@code poked} are written. */
    static Block enter(Cpu cpu, EntryState state, Addresses addresses, int entry, Slots slots, Set<Storage> poked) {
        BlockBuilder code = new BlockBuilder();
        for (Storage storage : poked) {
            if (storage instanceof Storage.Cell cell) {
                code.write(Access.Kind.POKE, Expr.of(cell.address()), state.value(cell, code));
            }
        }
        for (Register register : cpu.registers()) {
            Expr value =
                    switch (register) {
                        // The two differ only inside an NMI handler.
                        case IFF2 -> code.get(Register.IFF1.variable());
                        case INTERRUPT_MODE ->
                            state.value(new Storage.InRegister(register), code).rem(Expr.of(3));
                        case WZ -> Expr.of(entry);
                        case Q -> Expr.ZERO;
                        default -> state.value(new Storage.InRegister(register), code);
                    };
            code.set(register.variable(), value);
            code.set(slots.before(register), value);
        }
        code.set(Register.SP.variable(), Expr.of(addresses.sp()));
        code.set(Register.STACK_BASE.variable(), Expr.of(addresses.sp()));
        code.set(Register.STACK_DEPTH.variable(), Expr.ZERO);
        code.set(Register.STACK_ROOM.variable(), Expr.of(addresses.stackRoom()));
        return code.build();
    }

    static Behaviour stub(Cpu cpu, Environment.Stub stub) {
        return Behaviour.define(cpu, 1, code -> {
            for (Register register : stub.clobbers().toSortedList()) {
                Expr noise = code.read(Access.Kind.NOISE, Expr.ZERO);
                code.set(register, register == Register.INTERRUPT_MODE ? noise.rem(Expr.of(3)) : noise);
            }
            stub.results()
                    .each(result -> code.set(Register.values()[result.target().slot()], result.value()));
            code.ret();
            code.set(Register.SP, code.get(Register.SP).add(stub.pops()));
            code.tick(stub.cycles());
        });
    }
}
