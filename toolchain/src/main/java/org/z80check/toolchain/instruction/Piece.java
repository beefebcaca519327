package org.z80check.toolchain.instruction;

import org.z80check.toolchain.link.AsmField;
import org.z80check.toolchain.syntax.AsmValue;

/** A part of an encoded instruction. */
public sealed interface Piece {
    /** A byte that the mnemonic and registers fix. */
    record Fixed(int value) implements Piece {}

    /** Bytes that a value fills. */
    record Filled(AsmField field, AsmValue value) implements Piece {}
}
