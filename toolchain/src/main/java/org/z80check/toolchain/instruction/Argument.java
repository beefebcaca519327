package org.z80check.toolchain.instruction;

import org.z80check.toolchain.syntax.Snippet;

/** An operand as written. {@code shape} is a name such as {@code (hl)}, or one of the shapes with a value below. */
record Argument(String shape, Snippet value, Snippet source) {
    static final String IMMEDIATE = "n";
    static final String MEMORY = "(n)";
    static final String STACK_OFFSET = "sp+d";

    Argument as(String other) {
        return new Argument(other, value, source);
    }

    boolean is(String other) {
        return shape.equals(other);
    }

    boolean isIndexed() {
        return shape.endsWith("+d)");
    }

    /** Whether it may be memory, or just a value in parentheses. */
    boolean isParenthesized() {
        return is(MEMORY) && source.startsWith("(");
    }
}
