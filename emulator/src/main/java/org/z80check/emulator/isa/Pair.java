package org.z80check.emulator.isa;

import java.util.Locale;

/** Two byte registers used as a word. */
public enum Pair {
    BC(Register.B, Register.C),
    DE(Register.D, Register.E),
    HL(Register.H, Register.L),
    IX(Register.IXH, Register.IXL),
    IY(Register.IYH, Register.IYL);

    private final Register high;
    private final Register low;

    Pair(Register high, Register low) {
        this.high = high;
        this.low = low;
    }

    public Register high() {
        return high;
    }

    public Register low() {
        return low;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
