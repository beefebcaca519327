package org.z80check.proof.symbolic;

import org.z80check.emulator.ir.Expr;

/** An instruction cannot go on until an expression is a number. It must run again for each value. */
final class Split extends RuntimeException {
    private final transient Expr value;
    private final String what;

    Split(Expr value, String what) {
        super(what, null, false, false);
        this.value = value;
        this.what = what;
    }

    Expr value() {
        return value;
    }

    String what() {
        return what;
    }
}
