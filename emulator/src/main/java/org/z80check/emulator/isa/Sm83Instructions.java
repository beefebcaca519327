package org.z80check.emulator.isa;

import static org.z80check.emulator.isa.Register.A;
import static org.z80check.emulator.isa.Register.CARRY;
import static org.z80check.emulator.isa.Register.HALF_CARRY;
import static org.z80check.emulator.isa.Register.IFF1;
import static org.z80check.emulator.isa.Register.SP;
import static org.z80check.emulator.isa.Register.SUBTRACT;
import static org.z80check.emulator.isa.Register.ZERO;

import java.util.function.Function;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Expr;

/** The Game Boy's instruction set. Costs are T-states, four to a machine cycle. */
record Sm83Instructions(Page page) {
    private static final int TOP_PAGE = 0xFF00;

    static ImmutableList<Form> define() {
        Sm83Instructions set = new Sm83Instructions(new Page(Cpu.SM83));
        set.byteLoads();
        set.wordOperations();
        set.arithmetic();
        set.accumulatorOperations();
        set.bitOperations();
        set.jumps();
        set.control();
        return set.page.forms().toImmutable();
    }

    private static int cost(ByteOperand operand, int inRegister, int inMemory) {
        return operand.inMemory() ? inMemory : inRegister;
    }

    private void byteLoads() {
        for (int y = 0; y < 8; y++) {
            ByteOperand to = ByteOperand.of(y);
            page.define(0x06 | y << 3, "ld " + to + ",N", cost(to, 8, 12), s -> to.write(s, s.operand()));
            for (int z = 0; z < 8; z++) {
                ByteOperand from = ByteOperand.of(z);
                if (!to.inMemory() || !from.inMemory()) {
                    int states = cost(to, cost(from, 4, 8), 8);
                    page.define(0x40 | y << 3 | z, "ld " + to + "," + from, states, s -> to.write(s, from.read(s)));
                }
            }
        }
        accumulatorMoves(0x02, 0x0A, "ld", "(bc)", 8, s -> s.get(Pair.BC));
        accumulatorMoves(0x12, 0x1A, "ld", "(de)", 8, s -> s.get(Pair.DE));
        accumulatorMoves(0x22, 0x2A, "ld", "(hl+)", 8, s -> s.advance(Pair.HL, 1));
        accumulatorMoves(0x32, 0x3A, "ld", "(hl-)", 8, s -> s.advance(Pair.HL, -1));
        accumulatorMoves(0xEA, 0xFA, "ld", "(NN)", 16, Semantics::operandWord);
        accumulatorMoves(0xE0, 0xF0, "ldh", "(N)", 12, s -> s.operand().add(TOP_PAGE));
        accumulatorMoves(0xE2, 0xF2, "ldh", "(c)", 8, s -> s.get(Register.C).add(TOP_PAGE));
    }

    private void accumulatorMoves(
            int store, int load, String mnemonic, String place, int states, Function<Semantics, Expr> address) {
        page.define(store, mnemonic + " " + place + ",a", states, s -> s.store(address.apply(s), s.get(A)));
        page.define(load, mnemonic + " a," + place, states, s -> s.set(A, s.load(address.apply(s))));
    }

    private void wordOperations() {
        for (int p = 0; p < 4; p++) {
            WordOperand word = WordOperand.of(p, Pair.HL);
            page.define(0x01 | p << 4, "ld " + word + ",NN", 12, s -> word.write(s, s.operandWord()));
            page.define(0x03 | p << 4, "inc " + word, 8, s -> word.step(s, 1));
            page.define(0x0B | p << 4, "dec " + word, 8, s -> word.step(s, -1));
            page.define(
                    0x09 | p << 4,
                    "add hl," + word,
                    8,
                    s -> s.set(Pair.HL, Alu.addWords(s, s.get(Pair.HL), word.read(s), Expr.ZERO, false)));
            if (p < 3) {
                page.define(0xC1 | p << 4, "pop " + word, 12, s -> word.write(s, s.pop()));
                page.define(0xC5 | p << 4, "push " + word, 16, s -> s.push(word.read(s)));
            }
        }
        page.define(0xF1, "pop af", 12, Semantics::popAf);
        page.define(0xF5, "push af", 16, Semantics::pushAf);
        page.define(0x08, "ld (NN),sp", 20, s -> s.storeWord(s.operandWord(), s.get(SP)));
        page.define(0xF9, "ld sp,hl", 8, s -> s.set(SP, s.get(Pair.HL)));
        page.define(0xE8, "add sp,D", 16, s -> s.set(SP, offsetSp(s)));
        page.define(0xF8, "ld hl,sp+D", 12, s -> s.set(Pair.HL, offsetSp(s)));
    }

    /** The flags come from adding the offset, unsigned, to the low byte of SP. */
    private static Expr offsetSp(Semantics s) {
        Expr low = s.get(SP).and(0xFF);
        Expr sum = low.add(s.operand());
        s.set(CARRY, sum.shr(8));
        s.set(HALF_CARRY, low.xor(s.operand()).xor(sum).bit(4));
        s.set(ZERO, 0);
        s.set(SUBTRACT, 0);
        return s.get(SP).add(s.operand().signed(8));
    }

    private void arithmetic() {
        for (int y = 0; y < 8; y++) {
            Alu alu = Alu.values()[y];
            page.define(0xC6 | y << 3, alu.spell("N"), 8, s -> alu.apply(s, s.operand()));
            for (int z = 0; z < 8; z++) {
                ByteOperand from = ByteOperand.of(z);
                page.define(0x80 | y << 3 | z, alu.spell(from), cost(from, 4, 8), s -> alu.apply(s, from.read(s)));
            }
            ByteOperand target = ByteOperand.of(y);
            int states = cost(target, 4, 12);
            page.define(0x04 | y << 3, "inc " + target, states, s -> target.modify(s, v -> Alu.step(s, v, 1)));
            page.define(0x05 | y << 3, "dec " + target, states, s -> target.modify(s, v -> Alu.step(s, v, -1)));
        }
    }

    private void accumulatorOperations() {
        for (int y = 0; y < 4; y++) {
            Shift shift = Shift.of(y);
            page.define(0x07 | y << 3, shift + "a", 4, s -> {
                s.set(A, shift.apply(s, s.get(A)));
                s.set(ZERO, 0);
            });
        }
        page.define(0x27, "daa", 4, Sm83Instructions::decimalAdjust);
        page.define(0x2F, "cpl", 4, Alu::complement);
        page.define(0x37, "scf", 4, s -> Alu.setCarry(s, Expr.ONE, Expr.ZERO));
        page.define(0x3F, "ccf", 4, s -> Alu.setCarry(s, s.get(CARRY).not(), Expr.ZERO));
    }

    /** Unlike the Z80, after a subtraction it looks only at the flags and not at the digits. */
    private static void decimalAdjust(Semantics s) {
        Alu.decimalAdjust(s, s.get(SUBTRACT).not());
        s.set(HALF_CARRY, 0);
    }

    private void bitOperations() {
        Page bits = page.behind(0xCB);
        for (int opcode = 0; opcode < 0x40; opcode++) {
            int bit = opcode >> 3;
            Shift shift = bit == Shift.SLL.ordinal() ? Shift.SWAP : Shift.of(bit);
            ByteOperand target = ByteOperand.of(opcode & 7);
            int states = cost(target, 8, 16);
            String operands = " " + bit + "," + target;
            bits.define(
                    opcode,
                    shift + " " + target,
                    states,
                    s -> s.set(ZERO, target.modify(s, v -> shift.apply(s, v)).eq(0)));
            bits.define(0x40 | opcode, "bit" + operands, cost(target, 8, 12), s -> Alu.testBit(s, target.read(s), bit));
            bits.define(0x80 | opcode, "res" + operands, states, s -> target.modify(s, v -> v.and(~(1L << bit))));
            bits.define(0xC0 | opcode, "set" + operands, states, s -> target.modify(s, v -> v.or(Expr.of(1L << bit))));
        }
    }

    private void jumps() {
        page.define(0x18, "jr E", 12, s -> s.jump(s.relativeTarget()));
        page.define(0xC3, "jp NN", 16, s -> s.jump(s.operandWord()));
        page.define(0xE9, "jp (hl)", 4, s -> s.jump(s.get(Pair.HL)));
        page.define(0xCD, "call NN", 24, s -> s.call(s.operandWord()));
        page.define(0xC9, "ret", 16, Semantics::ret);
        page.define(0xD9, "reti", 16, s -> {
            s.set(IFF1, 1);
            s.ret();
        });
        for (int y = 0; y < 4; y++) {
            Condition when = Condition.values()[y];
            page.define(0x20 | y << 3, "jr " + when + ",E", 8, when.then(4, s -> s.jump(s.relativeTarget())));
            page.define(0xC2 | y << 3, "jp " + when + ",NN", 12, when.then(4, s -> s.jump(s.operandWord())));
            page.define(0xC4 | y << 3, "call " + when + ",NN", 12, when.then(12, s -> s.call(s.operandWord())));
            page.define(0xC0 | y << 3, "ret " + when, 8, when.then(12, Semantics::ret));
        }
        for (int y = 0; y < 8; y++) {
            int target = y << 3;
            page.define(0xC7 | target, "rst " + target, 16, s -> s.call(Expr.of(target)));
        }
    }

    private void control() {
        page.define(0x00, "nop", 4, s -> {});
        page.define(0x10, "stop", 4, s -> s.stop(Behaviour.Flow.HALT));
        page.define(0x76, "halt", 4, s -> s.stop(Behaviour.Flow.HALT));
        // EI acts one instruction late, which cannot be seen while no interrupt occurs.
        page.define(0xF3, "di", 4, s -> s.set(IFF1, 0));
        page.define(0xFB, "ei", 4, s -> s.set(IFF1, 1));
        for (int opcode : new int[] {0xD3, 0xDB, 0xDD, 0xE3, 0xE4, 0xEB, 0xEC, 0xED, 0xF4, 0xFC, 0xFD}) {
            page.canonicalIf(false).define(opcode, "db " + opcode, 0, s -> s.stop(Behaviour.Flow.ILLEGAL));
        }
    }
}
