package org.z80check.emulator.isa;

import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Expr;

/** The eight operations on A, in opcode order. */
enum Alu {
    ADD("add a,"),
    ADC("adc a,"),
    SUB("sub "),
    SBC("sbc a,"),
    AND("and "),
    XOR("xor "),
    OR("or "),
    CP("cp ");

    private final String spelling;

    Alu(String spelling) {
        this.spelling = spelling;
    }

    String spell(Object operand) {
        return spelling + operand;
    }

    boolean subtracts() {
        return this == SUB || this == SBC || this == CP;
    }

    boolean isLogical() {
        return this == AND || this == XOR || this == OR;
    }

    /** Sets A and the four flags that both CPUs share, and returns the result's byte. */
    Expr apply(Semantics s, Expr value) {
        Expr a = s.get(Register.A);
        Expr carry = this == ADC || this == SBC ? s.get(Register.CARRY) : Expr.ZERO;
        Expr wide =
                switch (this) {
                    case ADD, ADC -> a.add(value).add(carry);
                    case SUB, SBC, CP -> a.sub(value).sub(carry);
                    case AND -> a.and(value);
                    case XOR -> a.xor(value);
                    case OR -> a.or(value);
                };
        if (subtracts() || this == XOR) {
            s.write(Access.Kind.COMPARE, a, value);
        }
        Expr result = wide.and(0xFF);
        s.set(Register.CARRY, subtracts() ? wide.lt(Expr.ZERO) : wide.shr(8));
        s.set(
                Register.HALF_CARRY,
                isLogical() ? Expr.of(this == AND) : a.xor(value).xor(result).bit(4));
        s.set(Register.SUBTRACT, Expr.of(subtracts()));
        s.set(Register.ZERO, result.eq(0));
        if (this != CP) {
            s.set(Register.A, result);
        }
        return result;
    }

    /** INC or DEC of a byte, with the three flags that both CPUs share. Carry is left alone. */
    static Expr step(Semantics s, Expr value, int delta) {
        Expr result = value.add(delta).and(0xFF);
        s.set(Register.ZERO, result.eq(0));
        s.set(Register.HALF_CARRY, value.xor(result).bit(4));
        s.set(Register.SUBTRACT, Expr.of(delta < 0));
        return result;
    }

    /** A word sum or difference, with the three flags that both CPUs share. Half carry comes out of bit 11. */
    static Expr addWords(Semantics s, Expr a, Expr b, Expr carry, boolean subtract) {
        Expr wide = subtract ? a.sub(b).sub(carry) : a.add(b).add(carry);
        Expr result = wide.and(0xFFFF);
        s.set(Register.CARRY, subtract ? wide.lt(Expr.ZERO) : wide.shr(16));
        s.set(Register.HALF_CARRY, a.xor(b).xor(result).bit(12));
        s.set(Register.SUBTRACT, Expr.of(subtract));
        return result;
    }

    static void complement(Semantics s) {
        s.set(Register.A, s.get(Register.A).xor(Expr.of(0xFF)));
        s.set(Register.HALF_CARRY, 1);
        s.set(Register.SUBTRACT, 1);
    }

    /** Also clears subtract. */
    static void setCarry(Semantics s, Expr carry, Expr halfCarry) {
        s.set(Register.CARRY, carry);
        s.set(Register.HALF_CARRY, halfCarry);
        s.set(Register.SUBTRACT, 0);
    }

    static void testBit(Semantics s, Expr value, int bit) {
        s.set(Register.ZERO, value.bit(bit).not());
        s.set(Register.HALF_CARRY, 1);
        s.set(Register.SUBTRACT, 0);
    }

    /** DAA corrects a digit that carried, or, if {@code checkDigits} holds, one that is above 9. */
    static void decimalAdjust(Semantics s, Expr checkDigits) {
        Expr a = s.get(Register.A);
        Expr low = s.get(Register.HALF_CARRY).or(checkDigits.and(Expr.of(9).lt(a.and(0x0F))));
        Expr high = s.get(Register.CARRY).or(checkDigits.and(Expr.of(0x99).lt(a)));
        Expr correction = low.select(Expr.of(0x06), Expr.ZERO).or(high.select(Expr.of(0x60), Expr.ZERO));
        s.set(Register.A, s.get(Register.SUBTRACT).select(a.sub(correction), a.add(correction)));
        s.set(Register.ZERO, s.get(Register.A).eq(0));
        s.set(Register.CARRY, high);
    }
}
