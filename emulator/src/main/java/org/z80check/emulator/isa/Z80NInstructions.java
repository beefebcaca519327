package org.z80check.emulator.isa;

import static org.z80check.emulator.isa.Register.A;
import static org.z80check.emulator.isa.Register.D;
import static org.z80check.emulator.isa.Register.E;

import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Expr;

/** What the ZX Spectrum Next adds to the ED page. A flag that its documents leave open gets garbage. */
record Z80NInstructions(Page page) {
    /** Contracts see {@code nextreg} as writes to these two ports, though the hardware keeps the register that was selected. */
    private static final int REGISTER_SELECT = 0x243B;

    private static final int REGISTER_ACCESS = 0x253B;

    private static final Register[] ALL_FLAGS = {
        Register.CARRY,
        Register.SUBTRACT,
        Register.PARITY,
        Register.BIT3,
        Register.HALF_CARRY,
        Register.BIT5,
        Register.ZERO,
        Register.SIGN
    };

    static ImmutableList<Form> define() {
        return Z80Instructions.define(Cpu.Z80N, page -> {
            Z80NInstructions set = new Z80NInstructions(page);
            set.arithmetic();
            set.shifts();
            set.copies();
            set.pixels();
            set.ports();
        });
    }

    private void arithmetic() {
        page.define(
                0x23, "swapnib", 8, s -> s.set(A, s.get(A).shl(4).or(s.get(A).shr(4))));
        page.define(
                0x24,
                "mirror",
                8,
                s -> s.set(
                        A,
                        IntStream.range(0, 8)
                                .mapToObj(bit -> s.get(A).bit(bit).shl(7 - bit))
                                .reduce(Expr.ZERO, Expr::or)));
        page.define(0x27, "test N", 11, s -> {
            Expr kept = s.get(A);
            Z80Flags.alu(s, Alu.AND, s.operand());
            s.set(A, kept);
        });
        page.define(0x30, "mul d,e", 8, s -> s.set(Pair.DE, s.get(D).mul(s.get(E))));
        Lists.immutable.of(Pair.HL, Pair.DE, Pair.BC).forEachWithIndex((pair, i) -> {
            page.define(0x31 + i, "add " + pair.label() + ",a", 8, s -> {
                s.set(pair, s.get(pair).add(s.get(A)));
                leaveOpen(s, Register.CARRY);
            });
            page.define(
                    0x34 + i,
                    "add " + pair.label() + ",NN",
                    16,
                    s -> s.set(pair, s.get(pair).add(s.operandWord())));
        });
        page.define(0x8A, "push MM", 23, s -> s.push(Semantics.word(s.operand(), s.get(Register.OPERAND1))));
    }

    private void shifts() {
        Expr ones = Expr.of(0xFFFF);
        shift(0x28, "bsla", Expr::shl);
        shift(0x29, "bsra", (word, count) -> word.signed(16).shr(count));
        shift(0x2A, "bsrl", Expr::shr);
        shift(0x2B, "bsrf", (word, count) -> word.xor(ones).shr(count).xor(ones));
        shift(
                0x2C,
                "brlc",
                (word, count) -> word.shl(16).or(word).shl(count.and(15)).shr(16));
    }

    private void shift(int opcode, String mnemonic, BinaryOperator<Expr> result) {
        page.define(
                opcode,
                mnemonic + " de,b",
                8,
                s -> s.set(
                        Pair.DE, result.apply(s.get(Pair.DE), s.get(Register.B).and(31))));
    }

    private void copies() {
        Function<Semantics, Expr> up = s -> s.advance(Pair.HL, 1);
        Function<Semantics, Expr> down = s -> s.advance(Pair.HL, -1);
        copy(0xA4, "ldix", up, false);
        copy(0xAC, "lddx", down, false);
        copy(0xB4, "ldirx", up, true);
        copy(0xBC, "lddrx", down, true);
        copy(0xB7, "ldpirx", s -> s.get(Pair.HL).and(0xFFF8).or(s.get(E).and(7)), true);
        page.define(0xA5, "ldws", 14, s -> {
            s.store(s.get(Pair.DE), s.load(s.get(Pair.HL)));
            s.set(Register.L, s.get(Register.L).add(1));
            s.set(D, Z80Flags.step(s, s.get(D), 1));
        });
    }

    /** A byte that equals A is not copied. The IR has no store that may not happen, so the old byte is written back. */
    private void copy(int opcode, String mnemonic, Function<Semantics, Expr> source, boolean repeats) {
        page.define(opcode, mnemonic, 16, s -> {
            Expr value = s.load(source.apply(s));
            Expr target = s.advance(Pair.DE, 1);
            s.store(target, value.eq(s.get(A)).select(s.load(target), value));
            s.set(Pair.BC, s.get(Pair.BC).add(-1));
            if (repeats && s.when(s.get(Pair.BC).isTrue())) {
                s.jump(s.here());
                s.tick(5);
            } else {
                leaveOpen(s, Register.SUBTRACT, Register.PARITY, Register.BIT3, Register.HALF_CARRY, Register.BIT5);
            }
        });
    }

    /** A screen address is 010, the third of the screen, the line in a character, the character's row and its column. */
    private void pixels() {
        page.define(0x93, "pixeldn", 8, s -> {
            Expr at = s.get(Pair.HL);
            Expr y = at.shr(5).and(0xC0).or(at.shr(2).and(0x38)).or(at.shr(8).and(7));
            s.set(Pair.HL, at.and(0xE01F).add(lineOffset(y.add(1))));
        });
        page.define(
                0x94,
                "pixelad",
                8,
                s -> s.set(Pair.HL, lineOffset(s.get(D)).or(s.get(E).shr(3)).add(0x4000)));
        page.define(0x95, "setae", 8, s -> s.set(A, Expr.of(0x80).shr(s.get(E).and(7))));
    }

    private static Expr lineOffset(Expr y) {
        return y.and(0x1C0).shl(5).or(y.and(7).shl(8)).or(y.and(0x38).shl(2));
    }

    private void ports() {
        page.define(0x90, "outinb", 16, s -> {
            s.write(Access.Kind.OUT, s.get(Pair.BC), s.load(s.advance(Pair.HL, 1)));
            leaveOpen(s, ALL_FLAGS);
        });
        page.define(0x91, "nextreg N,N", 20, s -> writeRegister(s, s.get(Register.OPERAND1)));
        page.define(0x92, "nextreg N,a", 17, s -> writeRegister(s, s.get(A)));
        page.define(0x98, "jp (c)", 13, s -> {
            s.jump(s.next()
                    .and(0xC000)
                    .or(s.read(Access.Kind.IN, s.get(Pair.BC)).shl(6)));
            leaveOpen(s, ALL_FLAGS);
        });
    }

    private static void writeRegister(Semantics s, Expr value) {
        s.write(Access.Kind.OUT, Expr.of(REGISTER_SELECT), s.operand());
        s.write(Access.Kind.OUT, Expr.of(REGISTER_ACCESS), value);
    }

    private static void leaveOpen(Semantics s, Register... flags) {
        Expr noise = s.read(Access.Kind.NOISE, Expr.ZERO);
        for (int bit = 0; bit < flags.length; bit++) {
            s.set(flags[bit], noise.bit(bit));
        }
    }
}
