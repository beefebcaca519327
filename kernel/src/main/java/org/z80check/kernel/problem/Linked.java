package org.z80check.kernel.problem;

import java.util.function.Function;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.program.Image;
import org.z80check.emulator.program.Program;

/**
 * A program at one layout's addresses, and the stack that its routine is called with.
 *
 * @param sections the address of each floating section
 * @param allowance the bytes below SP that are kept for the stack
 * @param pops the bytes of arguments that the routine takes off it
 */
public record Linked(
        Program program, Image image, ImmutableIntList sections, int sp, int allowance, int pops, int returnAddress) {
    /** Room left around everything, where there is enough, so that a write just past a variable hits no other. */
    public static final int GAP = 0x20;

    public int stackRoom() {
        return Math.min(0xFFFF, allowance + GAP);
    }

    /** Sets the registers up as a CALL to {@code entry} leaves them, with SP at {@code top}. */
    public void enter(BlockBuilder code, Function<Storage, Expr> values, int top, int entry) {
        for (Register register : program.cpu().registers()) {
            Expr value =
                    switch (register) {
                        // The two differ only inside an NMI handler.
                        case IFF2 -> code.get(Register.IFF1.variable());
                        case INTERRUPT_MODE ->
                            values.apply(new Storage.InRegister(register)).rem(Expr.of(3));
                        case WZ -> Expr.of(entry);
                        case Q -> Expr.ZERO;
                        default -> values.apply(new Storage.InRegister(register));
                    };
            code.set(register.variable(), value);
        }
        code.set(Register.SP.variable(), Expr.of(top));
        code.set(Register.STACK_BASE.variable(), Expr.of(top));
        code.set(Register.STACK_DEPTH.variable(), Expr.ZERO);
        code.set(Register.STACK_ROOM.variable(), Expr.of(stackRoom()));
        code.set(Register.ON_STACK.variable(), Expr.ONE);
        code.set(Register.EFFECTS.variable(), Expr.ZERO);
        code.set(Register.FROM_STACK.variable(), Expr.ZERO);
        code.set(Register.FROM_STACK_AT.variable(), Expr.of(Register.NOWHERE));
    }
}
