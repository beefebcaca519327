package org.z80check.fuzz.jazzer;

import java.util.BitSet;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;

/** Judges inputs as the fuzzer does: one is worth keeping if it does something that none before it did. */
public final class Novelty implements Feedback {
    private final BitSet events = new BitSet();
    private final MutableIntIntMap nearest = IntIntMaps.mutable.empty();
    private boolean novel;

    @Override
    public void event(int number, int magnitude) {
        novel |= !events.get(number << 3 | magnitude);
        events.set(number << 3 | magnitude);
    }

    @Override
    public void gauge(int number, int distance, int farthest) {
        if (distance < nearest.getIfAbsent(number, farthest + 1)) {
            nearest.put(number, distance);
            novel = true;
        }
    }

    /** Whether anything was new since it was last asked. */
    public boolean take() {
        boolean was = novel;
        novel = false;
        return was;
    }
}
