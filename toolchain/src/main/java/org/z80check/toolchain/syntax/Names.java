package org.z80check.toolchain.syntax;

import java.util.Optional;
import org.eclipse.collections.api.list.ImmutableList;

/** What the names in an expression refer to, at the place where it stands. */
public interface Names {
    AsmExpr reference(String name);

    /** The anonymous label of a family that is {@code distance} labels ahead, or behind if negative. */
    AsmExpr anonymous(String family, int distance);

    /** The address of the current statement. */
    AsmExpr here();

    /** The address of the next byte, which moves on within a list of data. */
    AsmExpr position();

    /** As {@link #position}, but where the byte is stored, if it is assembled for another address. */
    AsmExpr stored();

    /** The page of a label, or with no name the current one. */
    AsmExpr page(Snippet name);

    /** The start of the section of a name, or else its size. */
    AsmExpr section(String name, boolean start);

    /** The same for a region of the Game Boy's memory. */
    AsmExpr region(Snippet name, boolean start);

    Literals literals();

    /** The text that a name stands for. */
    Optional<String> text(String name);

    /** The result of a function that the source has defined. */
    Optional<AsmExpr> call(String function, ImmutableList<AsmExpr> arguments);

    /** A value that must be known at this line. */
    double number(AsmValue value);

    /** Whether it is a number already. */
    boolean isKnown(AsmValue value);

    /** As {@link #isDefined}, for a source's own test. It fails if a line that was set aside may decide that. */
    boolean testDefined(Snippet name);

    boolean isDefined(String name);

    boolean isRegister(String name);

    /** Whether the expression rests on no label, and on no name that is still to come. */
    boolean isNumber(AsmExpr expr);

    /** A term that is 0 if one of the expression's names turns out to be a label, and otherwise has no value. */
    AsmExpr expectLabel(AsmExpr expr, Snippet source);
}
