package org.z80check.emulator.isa;

import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.z80check.emulator.ir.Expr;

/** The CB page, and its indexed twins, which always work on memory and also copy the result to a register. */
final class Z80BitInstructions {
    private Z80BitInstructions() {}

    static void define(Page page, Pair hl) {
        for (int opcode = 0; opcode < 0x40; opcode++) {
            int bit = opcode >> 3;
            Shift shift = Shift.of(bit);
            ByteOperand named = ByteOperand.of(opcode & 7);
            ByteOperand target = hl == Pair.HL ? named : ByteOperand.of(6, hl);
            boolean copies = target.isIndexed() && !named.inMemory();
            String operands = target + (copies ? "," + named : "");
            int states = target.isIndexed() ? 23 : target.inMemory() ? 15 : 8;
            BiConsumer<Semantics, UnaryOperator<Expr>> modify = (s, change) -> {
                Expr result = target.modify(s, change);
                if (copies) {
                    named.write(s, result);
                }
            };
            Consumer<Semantics> shifts = s -> modify.accept(s, v -> Z80Flags.withParity(s, shift.apply(s, v)));
            page.define(opcode, shift + " " + operands, states, shifts);
            int testStates = target.inMemory() ? states - 3 : states;
            Page tests = page.canonicalIf(!copies);
            tests.define(0x40 | opcode, "bit " + bit + "," + target, testStates, s -> test(s, target, bit));
            String place = bit + "," + operands;
            page.define(0x80 | opcode, "res " + place, states, s -> modify.accept(s, v -> v.and(~(1L << bit))));
            page.define(0xC0 | opcode, "set " + place, states, s -> modify.accept(s, v -> v.or(Expr.of(1L << bit))));
        }
    }

    private static void test(Semantics s, ByteOperand target, int bit) {
        Expr value = target.read(s);
        Alu.testBit(s, value, bit);
        s.set(Register.PARITY, s.get(Register.ZERO));
        s.set(Register.SIGN, bit == 7 ? value.bit(7) : Expr.ZERO);
        Z80Flags.copyBits(s, target.inMemory() ? s.get(Register.WZ).shr(8) : value);
    }
}
