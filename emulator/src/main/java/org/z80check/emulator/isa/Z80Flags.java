package org.z80check.emulator.isa;

import static org.z80check.emulator.isa.Register.A;
import static org.z80check.emulator.isa.Register.BIT3;
import static org.z80check.emulator.isa.Register.BIT5;
import static org.z80check.emulator.isa.Register.HALF_CARRY;
import static org.z80check.emulator.isa.Register.PARITY;
import static org.z80check.emulator.isa.Register.SIGN;
import static org.z80check.emulator.isa.Register.SUBTRACT;
import static org.z80check.emulator.isa.Register.ZERO;

import org.z80check.emulator.ir.Expr;

/** The flags that only the Z80 has: sign, parity or overflow, and the undocumented bits 3 and 5. */
final class Z80Flags {
    private Z80Flags() {}

    static void copyBits(Semantics s, Expr source) {
        s.set(BIT3, source.bit(3));
        s.set(BIT5, source.bit(5));
    }

    static void signAndZero(Semantics s, Expr result) {
        s.set(SIGN, result.bit(7));
        s.set(ZERO, result.eq(0));
        copyBits(s, result);
    }

    static Expr withParity(Semantics s, Expr result) {
        signAndZero(s, result);
        s.set(PARITY, evenParity(result));
        return result;
    }

    /** As after a byte comes in from a port or a nibble rotation. */
    static Expr loaded(Semantics s, Expr result) {
        s.set(HALF_CARRY, 0);
        s.set(SUBTRACT, 0);
        return withParity(s, result);
    }

    static Expr evenParity(Expr value) {
        Expr four = value.xor(value.shr(4));
        Expr two = four.xor(four.shr(2));
        return two.xor(two.shr(1)).bit(0).not();
    }

    /** Signed overflow: the result's sign is one that the operands' signs rule out. */
    static Expr overflow(Expr a, Expr b, Expr result, boolean subtract, int signBit) {
        return a.xor(result).and(b.xor(subtract ? a : result)).bit(signBit);
    }

    static void alu(Semantics s, Alu alu, Expr value) {
        Expr a = s.get(A);
        Expr result = alu.apply(s, value);
        s.set(SIGN, result.bit(7));
        s.set(PARITY, alu.isLogical() ? evenParity(result) : overflow(a, value, result, alu.subtracts(), 7));
        copyBits(s, alu == Alu.CP ? value : result);
    }

    static Expr step(Semantics s, Expr value, int delta) {
        Expr result = Alu.step(s, value, delta);
        signAndZero(s, result);
        s.set(PARITY, result.eq(delta > 0 ? 0x80 : 0x7F));
        return result;
    }

    /** On a Zilog NMOS part, F keeps its bits 3 and 5 unless the last instruction computed them; A's are ORed in. */
    static void setCarry(Semantics s, Expr carry, Expr halfCarry) {
        copyBits(s, s.get(Register.Q).xor(s.flags()).or(s.get(A)));
        Alu.setCarry(s, carry, halfCarry);
    }

    static void decimalAdjust(Semantics s) {
        Expr before = s.get(A);
        Alu.decimalAdjust(s, Expr.ONE);
        s.set(HALF_CARRY, before.xor(s.get(A)).bit(4));
        withParity(s, s.get(A));
    }
}
