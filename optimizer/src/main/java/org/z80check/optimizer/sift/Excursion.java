package org.z80check.optimizer.sift;

import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.primitive.MutableIntList;

/** What happened beyond the routine's own code at one moment of an example, as in a call or at a port. It is replayed, not run. */
final class Excursion {
    final int key;
    /** Whether a variant may do without it, by having the callee's code in its place. */
    final boolean optional;

    long uses;
    long changes;
    long[] after = new long[0];
    int spChange;
    final MutableIntList reads = IntLists.mutable.empty();
    final MutableIntList written = IntLists.mutable.empty();
    final MutableIntList values = IntLists.mutable.empty();
    long cycles;
    /** Whether the routine's caller is where it ends. */
    boolean returns;

    Excursion(int key, boolean optional) {
        this.key = key;
        this.optional = optional;
    }

    /** For an opaque instruction. One that leads outside has its target's address. */
    static int keyOf(int origin) {
        return -1 - origin;
    }
}
