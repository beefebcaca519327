package org.z80check.optimizer.sift;

import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.z80check.fuzz.Dice;
import org.z80check.optimizer.code.Traffic;

/** What happened beyond the routine's own code at one moment of an example, as in a call or at a port. It is replayed, not run. */
final class Excursion {
    final int key;
    /** Whether a variant may do without it, by having the callee's code in its place. */
    final boolean optional;

    long uses;
    long changes;
    /** Those of the changed registers that it has not put back. */
    long computed;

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

    /** The same, but that some bytes that a callee has computed are others. */
    Excursion withOtherResults(Dice dice) {
        if (optional || returns || key < 0) {
            return this;
        }
        Excursion other = new Excursion(key, false);
        other.uses = uses;
        other.changes = changes;
        other.after = after.clone();
        other.spChange = spChange;
        other.reads.addAll(reads);
        other.written.addAll(written);
        other.values.addAll(values);
        other.cycles = cycles;
        Traffic.slots(computed & Traffic.MAIN)
                .filter(slot -> dice.below(2) == 0)
                .forEach(slot -> other.after[slot] = dice.below(0x100));
        return other;
    }

    /** For an opaque instruction. One that leads outside has its target's address. */
    static int keyOf(int origin) {
        return -1 - origin;
    }
}
