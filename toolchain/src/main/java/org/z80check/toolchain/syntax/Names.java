package org.z80check.toolchain.syntax;

/** What the names in an expression refer to, at the place where it stands. */
public interface Names {
    AsmExpr reference(String name);

    /** The anonymous label of a family that is {@code distance} labels ahead, or behind if negative. */
    AsmExpr anonymous(String family, int distance);

    /** The address of the current statement. */
    AsmExpr here();

    /** The address of the next byte, which moves on within a list of data. */
    AsmExpr position();

    /** The bytes that the source's character set gives a string, whose codes are {@code ascii}. */
    byte[] bytes(Snippet string, byte[] ascii);

    boolean isDefined(String name);

    boolean isRegister(String name);

    /** Whether the expression rests on no label, and on no name that is still to come. */
    boolean isNumber(AsmExpr expr);

    /** Has the source refused, once it is read, if none of the expression's names turned out to be a label. */
    void expectLabel(AsmExpr expr, Snippet source);
}
