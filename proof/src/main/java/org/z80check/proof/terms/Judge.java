package org.z80check.proof.terms;

import org.z80check.emulator.ir.Expr;

/** What a technique may ask of the solver and of enumeration, within a budget of its own. */
public interface Judge {
    /** For a lemma. */
    Answer briefly(Expr condition);

    /** For what is left of a question once a technique has done its part. */
    Answer patiently(Expr condition);

    /** Counts operations, and says whether there is budget left. */
    boolean spend(long operations);

    /** One of many like parts of a question is settled, which earns the budget for the next. */
    void reward();

    default boolean excludes(Expr condition) {
        return briefly(condition) instanceof Answer.Never;
    }
}
