package org.z80check.emulator.isa;

import java.util.Locale;

/** One operand of an instruction form. {@code text} is its spelling in lower case, with the value left out. */
public record Operand(Kind kind, String text) {
    /** How an operand is written and encoded. */
    public enum Kind {
        /** A register or condition, perhaps in brackets: {@code a}, {@code nz}, {@code (hl+)}, {@code (c)}. */
        NAME(0),
        /** A number that is part of the opcode, in decimal: a bit, a restart address, an interrupt mode. */
        NUMBER(0),
        /** {@code n} */
        BYTE(1),
        /** {@code nn} */
        WORD(2),
        /** {@code nn}, stored with its high byte first. */
        SWAPPED_WORD(2),
        /** {@code (nn)} */
        ADDRESS(2),
        /** {@code (n)}, a port. */
        PORT(1),
        /** {@code (n)}, the low byte of an address in the top page. */
        HIGH_PAGE(1),
        /** {@code e}: a jump target, encoded as its distance from the next instruction. */
        RELATIVE(1),
        /** {@code (ix+d)} or {@code (iy+d)} */
        INDEXED(1),
        /** {@code d}, as in {@code add sp,d}. */
        SIGNED(1),
        /** {@code sp+d} */
        STACK_OFFSET(1);

        private final int bytes;

        Kind(int bytes) {
            this.bytes = bytes;
        }

        public int bytes() {
            return bytes;
        }
    }

    static Operand parse(String text) {
        Kind kind =
                switch (text) {
                    case "N" -> Kind.BYTE;
                    case "NN" -> Kind.WORD;
                    case "MM" -> Kind.SWAPPED_WORD;
                    case "(NN)" -> Kind.ADDRESS;
                    case "(P)" -> Kind.PORT;
                    case "(N)" -> Kind.HIGH_PAGE;
                    case "E" -> Kind.RELATIVE;
                    case "(ix+D)", "(iy+D)" -> Kind.INDEXED;
                    case "D" -> Kind.SIGNED;
                    case "sp+D" -> Kind.STACK_OFFSET;
                    default -> Character.isDigit(text.charAt(0)) ? Kind.NUMBER : Kind.NAME;
                };
        return new Operand(kind, text.toLowerCase(Locale.ROOT));
    }
}
