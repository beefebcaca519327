package org.z80check.emulator.isa;

import java.util.function.Consumer;
import org.z80check.emulator.ir.Expr;

/** The families that can name HL, H or L. Behind DD or FD, the members that do so name IX or IY instead. */
record Z80HlInstructions(Page page, Pair hl) {
    private static final int PREFIX_STATES = 4;
    /** Fetching a displacement and adding it. */
    private static final int DISPLACEMENT_STATES = 8;

    static void define(Page page, Pair hl) {
        Z80HlInstructions set = new Z80HlInstructions(page, hl);
        for (int field = 0; field < 8; field++) {
            set.byteOperations(field);
        }
        for (int field = 0; field < 4; field++) {
            set.wordOperations(field);
        }
        set.hlOperations();
    }

    private void add(boolean usesHl, int opcode, String spelling, int states, Consumer<Semantics> meaning) {
        if (usesHl || hl == Pair.HL) {
            page.define(opcode, spelling, states + (hl == Pair.HL ? 0 : PREFIX_STATES), meaning);
        }
    }

    private static int cost(ByteOperand operand, int inRegister, int inMemory) {
        return operand.inMemory() ? inMemory + (operand.isIndexed() ? DISPLACEMENT_STATES : 0) : inRegister;
    }

    private void byteOperations(int y) {
        ByteOperand target = ByteOperand.of(y, hl);
        boolean usesHl = ByteOperand.usesHl(y);
        int modify = cost(target, 4, 11);
        add(usesHl, 0x04 | y << 3, "inc " + target, modify, s -> target.modify(s, v -> Z80Flags.step(s, v, 1)));
        add(usesHl, 0x05 | y << 3, "dec " + target, modify, s -> target.modify(s, v -> Z80Flags.step(s, v, -1)));
        // The value is fetched while the displacement is being added, which saves three T-states.
        Register value = target.isIndexed() ? Register.OPERAND1 : Register.OPERAND0;
        int load = cost(target, 7, target.isIndexed() ? 7 : 10);
        add(usesHl, 0x06 | y << 3, "ld " + target + ",N", load, s -> target.write(s, s.get(value)));
        Alu alu = Alu.values()[y];
        for (int z = 0; z < 8; z++) {
            ByteOperand source = ByteOperand.of(z, hl);
            boolean readsHl = ByteOperand.usesHl(z);
            int states = cost(source, 4, 7);
            add(readsHl, 0x80 | y << 3 | z, alu.spell(source), states, s -> Z80Flags.alu(s, alu, source.read(s)));
            if (!target.inMemory() || !source.inMemory()) {
                // Beside (IX+d), H and L keep their meaning.
                ByteOperand to = source.inMemory() ? ByteOperand.of(y) : target;
                ByteOperand from = target.inMemory() ? ByteOperand.of(z) : source;
                String spelling = "ld " + to + "," + from;
                int move = cost(to, cost(from, 4, 7), 7);
                add(usesHl || readsHl, 0x40 | y << 3 | z, spelling, move, s -> to.write(s, from.read(s)));
            }
        }
    }

    private void wordOperations(int p) {
        WordOperand word = WordOperand.of(p, hl);
        boolean usesHl = p == 2;
        add(usesHl, 0x01 | p << 4, "ld " + word + ",NN", 10, s -> word.write(s, s.operandWord()));
        add(usesHl, 0x03 | p << 4, "inc " + word, 6, s -> word.step(s, 1));
        add(usesHl, 0x0B | p << 4, "dec " + word, 6, s -> word.step(s, -1));
        add(true, 0x09 | p << 4, "add " + hl.label() + "," + word, 11, s -> {
            s.set(Register.WZ, s.get(hl).add(1));
            s.set(hl, Alu.addWords(s, s.get(hl), word.read(s), Expr.ZERO, false));
            Z80Flags.copyBits(s, s.get(hl.high()));
        });
        if (p < 3) {
            add(usesHl, 0xC1 | p << 4, "pop " + word, 10, s -> word.write(s, s.pop()));
            add(usesHl, 0xC5 | p << 4, "push " + word, 11, s -> s.push(word.read(s)));
        }
    }

    private void hlOperations() {
        String name = hl.label();
        WordOperand word = new WordOperand(hl);
        add(true, 0x22, "ld (NN)," + name, 16, s -> storeWord(s, word));
        add(true, 0x2A, "ld " + name + ",(NN)", 16, s -> loadWord(s, word));
        add(true, 0xE9, "jp (" + name + ")", 4, s -> s.jump(s.get(hl)));
        add(true, 0xF9, "ld sp," + name, 6, s -> s.set(Register.SP, s.get(hl)));
        add(true, 0xE3, "ex (sp)," + name, 19, s -> {
            Expr top = s.loadWord(s.get(Register.SP));
            s.storeWord(s.get(Register.SP), s.get(hl));
            s.set(hl, top);
            s.set(Register.WZ, top);
        });
    }

    static void storeWord(Semantics s, WordOperand word) {
        s.storeWord(s.operandWord(), word.read(s));
        s.set(Register.WZ, s.operandWord().add(1));
    }

    static void loadWord(Semantics s, WordOperand word) {
        word.write(s, s.loadWord(s.operandWord()));
        s.set(Register.WZ, s.operandWord().add(1));
    }
}
