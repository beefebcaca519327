package org.z80check.emulator.isa;

import static org.z80check.emulator.isa.Register.A;
import static org.z80check.emulator.isa.Register.WZ;

import java.util.function.Consumer;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Expr;

/** The ED page. */
final class Z80ExtendedInstructions {
    private static final int[] INTERRUPT_MODES = {0, 0, 1, 2};

    private Z80ExtendedInstructions() {}

    static void define(Page page, Consumer<Page> additions) {
        int first = page.forms().size();
        for (int y = 0; y < 8; y++) {
            ports(page, y);
            words(page, y);
            int mode = INTERRUPT_MODES[y & 3];
            page.canonicalIf(y == 0).define(0x44 | y << 3, "neg", 8, s -> {
                Expr value = s.get(A);
                s.set(A, 0);
                Z80Flags.alu(s, Alu.SUB, value);
            });
            page.canonicalIf(y < 2).define(0x45 | y << 3, y == 1 ? "reti" : "retn", 14, Z80Instructions.latched(s -> {
                s.set(Register.IFF1, s.get(Register.IFF2));
                s.ret();
            }));
            page.canonicalIf(y < 4 && y != 1)
                    .define(0x46 | y << 3, "im " + mode, 8, s -> s.set(Register.INTERRUPT_MODE, mode));
        }
        page.define(0x47, "ld i,a", 9, s -> s.set(Register.I, s.get(A)));
        page.define(0x4F, "ld r,a", 9, s -> s.set(Register.R, s.get(A)));
        page.define(0x57, "ld a,i", 9, s -> loadSpecial(s, Register.I));
        page.define(0x5F, "ld a,r", 9, s -> loadSpecial(s, Register.R));
        page.define(0x67, "rrd", 18, s -> rotateDigits(s, false));
        page.define(0x6F, "rld", 18, s -> rotateDigits(s, true));
        page.canonicalIf(false).define(0x77, "nop", 8, s -> {});
        page.canonicalIf(false).define(0x7F, "nop", 8, s -> {});
        Z80BlockInstructions.define(page);
        additions.accept(page);
        IntSet defined = page.forms()
                .drop(first)
                .collectInt(form -> form.pattern().get(1))
                .toSet();
        // A Z80 idles through the rest, but its successors give them meanings, so reaching one is a fault.
        for (int opcode = 0; opcode < 0x100; opcode++) {
            if (!defined.contains(opcode)) {
                page.canonicalIf(false).define(opcode, "db 237," + opcode, 0, s -> s.stop(Behaviour.Flow.ILLEGAL));
            }
        }
    }

    private static void ports(Page page, int y) {
        ByteOperand operand = ByteOperand.of(y);
        boolean bare = operand.inMemory();
        page.define(0x40 | y << 3, "in " + (bare ? "f" : operand) + ",(c)", 12, s -> {
            s.set(WZ, s.get(Pair.BC).add(1));
            Expr value = Z80Flags.loaded(s, s.read(Access.Kind.IN, s.get(Pair.BC)));
            if (!bare) {
                operand.write(s, value);
            }
        });
        page.define(0x41 | y << 3, "out (c)," + (bare ? "0" : operand), 12, s -> {
            s.set(WZ, s.get(Pair.BC).add(1));
            s.write(Access.Kind.OUT, s.get(Pair.BC), bare ? Expr.ZERO : operand.read(s));
        });
    }

    private static void words(Page page, int y) {
        WordOperand word = WordOperand.of(y >> 1, Pair.HL);
        boolean even = y % 2 == 0;
        page.define(0x42 | y << 3, (even ? "sbc hl," : "adc hl,") + word, 15, s -> {
            Expr a = s.get(Pair.HL);
            Expr b = word.read(s);
            Expr result = Alu.addWords(s, a, b, s.get(Register.CARRY), even);
            if (even) {
                s.write(Access.Kind.COMPARE, a, b);
            }
            Z80Flags.signAndZero(s, result.shr(8));
            s.set(Register.ZERO, result.eq(0));
            s.set(Register.PARITY, Z80Flags.overflow(a, b, result, even, 15));
            s.set(WZ, a.add(1));
            s.set(Pair.HL, result);
        });
        Page moves = page.canonicalIf(word.pair() != Pair.HL);
        if (even) {
            moves.define(0x43 | y << 3, "ld (NN)," + word, 20, s -> Z80HlInstructions.storeWord(s, word));
        } else {
            moves.define(0x43 | y << 3, "ld " + word + ",(NN)", 20, s -> Z80HlInstructions.loadWord(s, word));
        }
    }

    private static void loadSpecial(Semantics s, Register source) {
        s.set(A, Z80Flags.loaded(s, s.get(source)));
        s.set(Register.PARITY, s.get(Register.IFF2));
    }

    private static void rotateDigits(Semantics s, boolean left) {
        Expr value = s.load(s.get(Pair.HL));
        Expr digit = s.get(A).and(0x0F);
        s.store(s.get(Pair.HL), left ? value.shl(4).or(digit) : digit.shl(4).or(value.shr(4)));
        s.set(A, Z80Flags.loaded(s, s.get(A).and(0xF0).or(left ? value.shr(4) : value.and(0x0F))));
        s.set(WZ, s.get(Pair.HL).add(1));
    }
}
