package org.z80check.emulator.ir;

/** A slot's value at the end of a block. */
public record Assignment(Variable target, Expr value) {}
