package org.z80check.kernel.problem;

/** A field, register or cell, and its value. */
public record NamedValue(String name, long value) {
    public String text() {
        return name + " = " + value;
    }
}
