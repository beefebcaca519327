package org.z80check.emulator.ir;

/**
 * A read or write of one byte outside the slots. For a read, {@code value} is the variable that receives it. {@code
 * origin} is the address of the instruction responsible, in blocks that span several.
 */
public record Access(Kind kind, Expr address, Expr value, int origin) {
    /** What is accessed, and how. */
    public enum Kind {
        LOAD,
        STORE,
        IN,
        OUT,
        /** A load by the harness. */
        PEEK,
        /** A store by the harness, which no rule forbids. */
        POKE,
        /** The case's garbage for a key, which is the same each time. */
        GARBAGE,
        /** Garbage that is new each time. */
        NOISE,
        /** No access: it tells a coverage-guided fuzzer that the instruction compared the address with the value. */
        COMPARE,
        /** In compiled code, it tells monitors that the instruction at the address starts, so many T-states into the block. */
        FETCH;

        public boolean reads() {
            return this != STORE && this != OUT && this != POKE && this != COMPARE && this != FETCH;
        }
    }
}
