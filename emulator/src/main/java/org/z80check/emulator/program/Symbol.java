package org.z80check.emulator.program;

/** A name and its value. {@code label} is false for a constant, and true where the format does not tell. */
public record Symbol(String name, long value, int bank, boolean label) {}
