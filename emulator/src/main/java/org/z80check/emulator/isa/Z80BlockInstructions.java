package org.z80check.emulator.isa;

import static org.z80check.emulator.isa.Register.A;
import static org.z80check.emulator.isa.Register.B;
import static org.z80check.emulator.isa.Register.CARRY;
import static org.z80check.emulator.isa.Register.HALF_CARRY;
import static org.z80check.emulator.isa.Register.PARITY;
import static org.z80check.emulator.isa.Register.SUBTRACT;
import static org.z80check.emulator.isa.Register.WZ;

import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Expr;

/** LDI, CPI, INI, OUTI and their kin. A repeating one does one step and jumps to itself. */
record Z80BlockInstructions(int delta, boolean repeats) {
    private static final int REPEAT_STATES = 5;

    static void define(Page page) {
        for (int y = 0; y < 4; y++) {
            Z80BlockInstructions kind = new Z80BlockInstructions(y % 2 == 0 ? 1 : -1, y >= 2);
            String suffix = (kind.delta > 0 ? "i" : "d") + (kind.repeats ? "r" : "");
            page.define(0xA0 | y << 3, "ld" + suffix, 16, kind::copy);
            page.define(0xA1 | y << 3, "cp" + suffix, 16, kind::search);
            page.define(0xA2 | y << 3, "in" + suffix, 16, kind::input);
            page.define(0xA3 | y << 3, (kind.repeats ? "ot" : "out") + suffix, 16, kind::output);
        }
    }

    private void copy(Semantics s) {
        Expr value = s.load(s.advance(Pair.HL, delta));
        s.store(s.advance(Pair.DE, delta), value);
        count(s, value.add(s.get(A)));
        s.set(HALF_CARRY, 0);
        s.set(SUBTRACT, 0);
        if (repeats && s.when(s.get(PARITY))) {
            repeat(s, Expr.ONE);
        }
    }

    private void search(Semantics s) {
        Expr carry = s.get(CARRY);
        Expr result = Alu.CP.apply(s, s.load(s.advance(Pair.HL, delta)));
        s.set(CARRY, carry);
        s.set(Register.SIGN, result.bit(7));
        s.set(WZ, s.get(WZ).add(delta));
        count(s, result.sub(s.get(HALF_CARRY)));
        if (repeats && s.when(s.get(PARITY))) {
            repeat(s, result.isTrue());
        }
    }

    private void input(Semantics s) {
        Expr value = s.read(Access.Kind.IN, s.get(Pair.BC));
        s.set(WZ, s.get(Pair.BC).add(delta));
        s.store(s.advance(Pair.HL, delta), value);
        s.set(B, s.get(B).add(-1));
        finishTransfer(s, value, s.get(Register.C).add(delta).and(0xFF));
    }

    private void output(Semantics s) {
        Expr value = s.load(s.advance(Pair.HL, delta));
        s.set(B, s.get(B).add(-1));
        s.write(Access.Kind.OUT, s.get(Pair.BC), value);
        s.set(WZ, s.get(Pair.BC).add(delta));
        finishTransfer(s, value, s.get(Register.L));
    }

    /** The undocumented flags come from a hidden sum of the byte and {@code addend}. */
    private void finishTransfer(Semantics s, Expr value, Expr addend) {
        Expr b = s.get(B);
        Expr sum = value.add(addend);
        Expr carry = sum.shr(8);
        Z80Flags.signAndZero(s, b);
        s.set(SUBTRACT, value.bit(7));
        s.set(CARRY, carry);
        s.set(HALF_CARRY, carry);
        s.set(PARITY, Z80Flags.evenParity(sum.and(7).xor(b)));
        if (repeats && s.when(b.isTrue())) {
            repeat(s, Expr.ONE);
            // The extra cycle passes B through the ALU, stepped if there was a carry, which shows in H and P/V.
            Expr stepped = carry.select(value.bit(7).select(b.add(-1), b.add(1)), b);
            s.set(HALF_CARRY, b.xor(stepped).bit(4));
            s.set(PARITY, s.get(PARITY).eq(Z80Flags.evenParity(stepped.and(7))));
        }
    }

    private static void count(Semantics s, Expr hidden) {
        s.set(Pair.BC, s.get(Pair.BC).add(-1));
        s.set(PARITY, s.get(Pair.BC).isTrue());
        s.set(Register.BIT3, hidden.bit(3));
        s.set(Register.BIT5, hidden.bit(1));
    }

    /** Stepping PC back leaks its high byte into bits 3 and 5 of F. */
    private static void repeat(Semantics s, Expr again) {
        s.jump(again.select(s.here(), s.next()));
        s.tick(again.select(Expr.of(REPEAT_STATES), Expr.ZERO));
        s.set(WZ, again.select(s.here().add(1), s.get(WZ)));
        Z80Flags.copyBits(s, again.select(s.here().shr(8), s.flags()));
    }
}
