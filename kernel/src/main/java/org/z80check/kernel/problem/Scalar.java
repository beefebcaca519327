package org.z80check.kernel.problem;

import java.util.Locale;

/** The storage of a number, low byte first. */
public enum Scalar {
    BOOL(1, false),
    U8(1, false),
    I8(1, true),
    U16(2, false),
    I16(2, true),
    U32(4, false),
    I32(4, true);

    private final int bytes;
    private final boolean signed;

    Scalar(int bytes, boolean signed) {
        this.bytes = bytes;
        this.signed = signed;
    }

    public int bytes() {
        return bytes;
    }

    public boolean signed() {
        return signed;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
