package org.z80check.emulator.isa;

import java.util.Locale;
import java.util.function.Consumer;

/** Branch conditions in opcode order. The SM83 has the first four. */
enum Condition {
    NZ(Register.ZERO),
    Z(Register.ZERO),
    NC(Register.CARRY),
    C(Register.CARRY),
    PO(Register.PARITY),
    PE(Register.PARITY),
    P(Register.SIGN),
    M(Register.SIGN);

    private final Register flag;

    Condition(Register flag) {
        this.flag = flag;
    }

    /** An instruction that does {@code action}, for {@code extraStates} more, when this holds. */
    Consumer<Semantics> then(int extraStates, Consumer<Semantics> action) {
        return s -> {
            if (s.when(s.get(flag).eq(ordinal() & 1))) {
                s.tick(extraStates);
                action.accept(s);
            }
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
