package org.z80check.fuzz.jazzer;

/** The kinds of thing that steer the fuzzer. */
enum Sign {
    EDGE,
    COMPARISON,
    DIFFERING_BITS,
    DIFFERENCE,
    /** All the comparisons before one branch, as in a test of several bytes with XOR and OR, or with SBC. */
    JOINT_BITS,
    /** The bits of A, at a branch that follows no comparison, as after {@code ld a,h; or l}. */
    SET_BITS,
    BOUNDARIES,
    TO_BOUNDARY,
    TO_CYCLE_LIMIT;

    long key(long subject) {
        return subject << 4 | ordinal();
    }
}
