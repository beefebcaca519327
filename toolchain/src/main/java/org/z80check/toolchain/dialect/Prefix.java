package org.z80check.toolchain.dialect;

/** An operator before its operand. */
public enum Prefix {
    PLUS,
    NEGATE,
    COMPLEMENT,
    NOT,
    LOW,
    HIGH
}
