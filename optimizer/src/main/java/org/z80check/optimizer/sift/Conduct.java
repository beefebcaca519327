package org.z80check.optimizer.sift;

import java.util.BitSet;

/** What the original's instructions have been seen to do, by their numbers. */
public final class Conduct {
    /** Those that cannot be run from a list of lines. */
    public final BitSet opaque = new BitSet();
    /** Those that use a port or a hardware register, or call what does. */
    public final BitSet hardware = new BitSet();
    /** Those after which the order of all accesses matters: they switch banks, or use a variable that an interrupt may look at. */
    public final BitSet ordering = new BitSet();
    /** Those that other code has led to. */
    public final BitSet entered = new BitSet();

    public final BitSet taken = new BitSet();
    public final BitSet notTaken = new BitSet();
}
