package org.z80check.proof.terms;

/** Whether a condition can hold. */
public sealed interface Answer {
    Answer NEVER = new Never();

    /** It holds for these values. */
    record Example(Valuation values) implements Answer {}

    /** It holds for none. */
    record Never() implements Answer {}

    /** No method could tell. */
    record Unknown(String reason) implements Answer {}
}
