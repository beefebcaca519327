package org.z80check.optimizer.sift;

import java.util.BitSet;

/** What the original's instructions have been seen to do, by their numbers. */
public final class Conduct {
    /** Those that cannot be run from a list of lines. */
    public final BitSet opaque = new BitSet();
    /** Those that use a port or a hardware register, or call what does. */
    public final BitSet hardware = new BitSet();
    /** Those that switch banks, or call what does. */
    public final BitSet switching = new BitSet();
    /** Those that other code has led to. */
    public final BitSet entered = new BitSet();

    public final BitSet taken = new BitSet();
    public final BitSet notTaken = new BitSet();
}
