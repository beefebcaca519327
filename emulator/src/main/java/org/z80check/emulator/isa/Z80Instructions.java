package org.z80check.emulator.isa;

import static org.z80check.emulator.isa.Register.A;
import static org.z80check.emulator.isa.Register.CARRY;
import static org.z80check.emulator.isa.Register.WZ;

import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Expr;

/** The Z80's instruction set, and the unprefixed instructions that DD and FD do not change. */
record Z80Instructions(Page page) {

    static ImmutableList<Form> define() {
        return define(Cpu.Z80, page -> {});
    }

    /** {@code additions} fill gaps in the ED page. */
    static ImmutableList<Form> define(Cpu cpu, Consumer<Page> additions) {
        Z80Instructions set = new Z80Instructions(new Page(cpu));
        set.accumulatorOperations();
        set.exchanges();
        set.jumps();
        set.control();
        Z80HlInstructions.define(set.page, Pair.HL);
        Z80HlInstructions.define(set.page.behind(0xDD), Pair.IX);
        Z80HlInstructions.define(set.page.behind(0xFD), Pair.IY);
        Z80BitInstructions.define(set.page.behind(0xCB), Pair.HL);
        Z80BitInstructions.define(set.page.behind(0xDD, 0xCB, Form.OPERAND), Pair.IX);
        Z80BitInstructions.define(set.page.behind(0xFD, 0xCB, Form.OPERAND), Pair.IY);
        Z80ExtendedInstructions.define(set.page.behind(0xED), additions);
        return set.page.forms().toImmutable();
    }

    private void accumulatorOperations() {
        accumulatorMoves(0x02, "(bc)", 7, s -> s.get(Pair.BC));
        accumulatorMoves(0x12, "(de)", 7, s -> s.get(Pair.DE));
        accumulatorMoves(0x32, "(NN)", 13, Semantics::operandWord);
        for (int y = 0; y < 8; y++) {
            Alu alu = Alu.values()[y];
            page.define(0xC6 | y << 3, alu.spell("N"), 7, s -> Z80Flags.alu(s, alu, s.operand()));
        }
        for (int y = 0; y < 4; y++) {
            Shift shift = Shift.of(y);
            page.define(0x07 | y << 3, shift + "a", 4, s -> {
                s.set(A, shift.apply(s, s.get(A)));
                Z80Flags.copyBits(s, s.get(A));
            });
        }
        page.define(0x27, "daa", 4, Z80Flags::decimalAdjust);
        page.define(0x2F, "cpl", 4, s -> {
            Alu.complement(s);
            Z80Flags.copyBits(s, s.get(A));
        });
        page.define(0x37, "scf", 4, s -> Z80Flags.setCarry(s, Expr.ONE, Expr.ZERO));
        page.define(0x3F, "ccf", 4, s -> Z80Flags.setCarry(s, s.get(CARRY).not(), s.get(CARRY)));
        page.define(0xF1, "pop af", 10, Semantics::popAf);
        page.define(0xF5, "push af", 11, Semantics::pushAf);
    }

    private void accumulatorMoves(int store, String place, int states, Function<Semantics, Expr> address) {
        page.define(store, "ld " + place + ",a", states, s -> {
            s.store(address.apply(s), s.get(A));
            s.set(WZ, Semantics.word(s.get(A), address.apply(s).add(1).and(0xFF)));
        });
        page.define(store | 8, "ld a," + place, states, s -> {
            s.set(WZ, address.apply(s).add(1));
            s.set(A, s.load(address.apply(s)));
        });
    }

    private void exchanges() {
        page.define(0x08, "ex af,af'", 4, s -> {
            Expr flags = s.flags();
            s.loadFlags(s.get(Register.SHADOW_F));
            s.set(Register.SHADOW_F, flags);
            swap(s, A, Register.SHADOW_A);
        });
        page.define(0xD9, "exx", 4, s -> {
            for (int i = 0; i < 6; i++) {
                swap(s, Register.values()[Register.B.slot() + i], Register.values()[Register.SHADOW_B.slot() + i]);
            }
        });
        page.define(0xEB, "ex de,hl", 4, s -> {
            swap(s, Register.D, Register.H);
            swap(s, Register.E, Register.L);
        });
    }

    private static void swap(Semantics s, Register one, Register other) {
        Expr first = s.get(one);
        s.set(one, s.get(other));
        s.set(other, first);
    }

    private void jumps() {
        Consumer<Semantics> relative = latched(s -> s.jump(s.relativeTarget()));
        page.define(0x18, "jr E", 12, relative);
        page.define(0x10, "djnz E", 8, s -> {
            s.set(Register.B, s.get(Register.B).add(-1));
            if (s.when(s.get(Register.B).isTrue())) {
                s.tick(5);
                relative.accept(s);
            }
        });
        Consumer<Semantics> jump = s -> s.jump(s.operandWord());
        Consumer<Semantics> call = s -> s.call(s.operandWord());
        page.define(0xC3, "jp NN", 10, latched(jump));
        page.define(0xCD, "call NN", 17, latched(call));
        page.define(0xC9, "ret", 10, latched(Semantics::ret));
        // A conditional JP or CALL latches its target even when it does not go there.
        Consumer<Semantics> latchOperand = s -> s.set(WZ, s.operandWord());
        for (int y = 0; y < 8; y++) {
            Condition when = Condition.values()[y];
            int field = y << 3;
            if (y < 4) {
                page.define(0x20 | field, "jr " + when + ",E", 7, when.then(5, relative));
            }
            page.define(0xC2 | field, "jp " + when + ",NN", 10, latchOperand.andThen(when.then(0, jump)));
            page.define(0xC4 | field, "call " + when + ",NN", 10, latchOperand.andThen(when.then(7, call)));
            page.define(0xC0 | field, "ret " + when, 5, when.then(6, latched(Semantics::ret)));
            page.define(0xC7 | field, "rst " + field, 11, latched(s -> s.call(Expr.of(field))));
        }
    }

    /** A jump that goes through WZ. */
    static Consumer<Semantics> latched(Consumer<Semantics> jump) {
        return jump.andThen(s -> s.set(WZ, s.get(Register.PC)));
    }

    private void control() {
        page.define(0x00, "nop", 4, s -> {});
        page.define(0x76, "halt", 4, s -> s.stop(Behaviour.Flow.HALT));
        page.define(0xF3, "di", 4, s -> enableInterrupts(s, 0));
        page.define(0xFB, "ei", 4, s -> enableInterrupts(s, 1));
        page.define(0xD3, "out (P),a", 11, s -> {
            s.write(Access.Kind.OUT, Semantics.word(s.get(A), s.operand()), s.get(A));
            s.set(WZ, Semantics.word(s.get(A), s.operand().add(1).and(0xFF)));
        });
        page.define(0xDB, "in a,(P)", 11, s -> {
            Expr port = Semantics.word(s.get(A), s.operand());
            s.set(A, s.read(Access.Kind.IN, port));
            s.set(WZ, port.add(1));
        });
        // Before an instruction that does not use HL, an index prefix is four idle T-states.
        page.canonicalIf(false).define(0xDD, "db 221", 4, Semantics::prefixOnly);
        page.canonicalIf(false).define(0xFD, "db 253", 4, Semantics::prefixOnly);
    }

    private static void enableInterrupts(Semantics s, int enabled) {
        s.set(Register.IFF1, enabled);
        s.set(Register.IFF2, enabled);
    }
}
