package org.z80check.emulator.isa;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Expr;

/** One of the eight byte operands that an opcode's three-bit field picks: a register, or memory behind a pair. */
record ByteOperand(Register register, @Nullable Pair pointer) {
    private static final List<Register> REGISTERS =
            List.of(Register.B, Register.C, Register.D, Register.E, Register.H, Register.L, Register.A, Register.A);
    private static final int MEMORY = 6;

    /** With an index register for {@code hl}, H and L stand for its halves and (HL) gains a displacement. */
    static ByteOperand of(int field, Pair hl) {
        Register register = field == 4 ? hl.high() : field == 5 ? hl.low() : REGISTERS.get(field);
        return new ByteOperand(register, field == MEMORY ? hl : null);
    }

    static ByteOperand of(int field) {
        return of(field, Pair.HL);
    }

    static boolean usesHl(int field) {
        return field >= 4 && field <= MEMORY;
    }

    boolean inMemory() {
        return pointer != null;
    }

    boolean isIndexed() {
        return pointer != null && pointer != Pair.HL;
    }

    Expr read(Semantics s) {
        return pointer == null ? s.get(register) : s.load(address(s, pointer));
    }

    void write(Semantics s, Expr value) {
        if (pointer == null) {
            s.set(register, value);
        } else {
            s.store(address(s, pointer), value);
        }
    }

    /** Reads, changes and writes back, and returns the new value. */
    Expr modify(Semantics s, UnaryOperator<Expr> change) {
        Expr result = change.apply(read(s)).and(0xFF);
        write(s, result);
        return result;
    }

    private Expr address(Semantics s, Pair base) {
        if (!isIndexed()) {
            return s.get(base);
        }
        s.set(Register.WZ, s.get(base).add(s.operand().signed(8)));
        return s.get(Register.WZ);
    }

    @Override
    public String toString() {
        return pointer == null ? register.label() : "(" + pointer.label() + (isIndexed() ? "+D)" : ")");
    }
}
