package org.z80check.emulator.isa;

import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Expr;

/** The word that an opcode's two-bit field picks: a pair, or SP. */
record WordOperand(@Nullable Pair pair) {
    static WordOperand of(int field, Pair hl) {
        return new WordOperand(field == 3 ? null : field == 2 ? hl : Pair.values()[field]);
    }

    Expr read(Semantics s) {
        return pair == null ? s.get(Register.SP) : s.get(pair);
    }

    void write(Semantics s, Expr value) {
        if (pair == null) {
            s.set(Register.SP, value);
        } else {
            s.set(pair, value);
        }
    }

    void step(Semantics s, int delta) {
        write(s, read(s).add(delta));
    }

    @Override
    public String toString() {
        return pair == null ? "sp" : pair.label();
    }
}
