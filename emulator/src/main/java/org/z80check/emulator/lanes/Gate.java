package org.z80check.emulator.lanes;

/** An operation on columns of bits. Each is a plain loop, which the JIT turns into vector instructions. */
enum Gate {
    /** A bit that is given. */
    SOURCE,
    AND,
    XOR,
    /** Of three bits: the sum of a full adder. */
    PARITY,
    /** Of three bits: the carry of a full adder. */
    MAJORITY,
    /** The second bit where the first is set, and otherwise the third. */
    CHOICE;

    /** {@code notB} is all ones where the second operand counts inverted. Only {@link #AND} can have its first so, and {@link #MAJORITY} its third. */
    void apply(long[] out, long[] a, long[] b, long[] c, long notA, long notB, long notC) {
        switch (this) {
            case AND -> and(out, a, b, notA, notB);
            case XOR -> xor(out, a, b);
            case PARITY -> parity(out, a, b, c);
            case MAJORITY -> majority(out, a, b, c, notB, notC);
            case CHOICE -> choice(out, a, b, c, notB);
            case SOURCE -> throw new IllegalStateException("a source is not worked out");
        }
    }

    private static void and(long[] out, long[] a, long[] b, long notA, long notB) {
        for (int i = 0; i < out.length; i++) {
            out[i] = (a[i] ^ notA) & (b[i] ^ notB);
        }
    }

    private static void xor(long[] out, long[] a, long[] b) {
        for (int i = 0; i < out.length; i++) {
            out[i] = a[i] ^ b[i];
        }
    }

    private static void parity(long[] out, long[] a, long[] b, long[] c) {
        for (int i = 0; i < out.length; i++) {
            out[i] = a[i] ^ b[i] ^ c[i];
        }
    }

    private static void majority(long[] out, long[] a, long[] b, long[] c, long notB, long notC) {
        for (int i = 0; i < out.length; i++) {
            long second = b[i] ^ notB;
            out[i] = (a[i] & second) | ((a[i] | second) & (c[i] ^ notC));
        }
    }

    private static void choice(long[] out, long[] a, long[] b, long[] c, long notB) {
        for (int i = 0; i < out.length; i++) {
            out[i] = c[i] ^ ((b[i] ^ notB ^ c[i]) & a[i]);
        }
    }
}
