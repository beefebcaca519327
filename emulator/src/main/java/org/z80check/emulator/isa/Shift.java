package org.z80check.emulator.isa;

import java.util.Locale;
import org.z80check.emulator.ir.Expr;

/** Rotates and shifts. The CPUs differ only in the seventh: SLL on the Z80, SWAP on the SM83. */
enum Shift {
    RLC,
    RRC,
    RL,
    RR,
    SLA,
    SRA,
    SLL,
    SRL,
    SWAP;

    static Shift of(int field) {
        return values()[field];
    }

    /** Sets carry to the bit shifted out, clears half carry and subtract, and returns the result. */
    Expr apply(Semantics s, Expr value) {
        Expr entering =
                switch (this) {
                    case RLC, SRA -> value.bit(7);
                    case RRC -> value.bit(0);
                    case RL, RR -> s.get(Register.CARRY);
                    case SLL -> Expr.ONE;
                    case SLA, SRL, SWAP -> Expr.ZERO;
                };
        boolean left = ordinal() % 2 == 0;
        Alu.setCarry(s, this == SWAP ? Expr.ZERO : value.bit(left ? 7 : 0), Expr.ZERO);
        if (this == SWAP) {
            return value.and(0x0F).shl(4).or(value.shr(4));
        }
        return left ? value.and(0x7F).shl(1).or(entering) : entering.shl(7).or(value.shr(1));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
