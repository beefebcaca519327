package org.z80check.fuzz.jazzer;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.LongObjectMaps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.map.primitive.MutableLongObjectMap;

/** Picks the comparisons of a case that are worth trying to meet: those before a branch that have never all been met. */
final class Mismatches {
    private static final int MOST_BRANCHES = 4_096;
    private static final int MOST_PER_BRANCH = 8;

    private final MutableLongObjectMap<Best> bests = LongObjectMaps.mutable.empty();
    private final MutableIntList pending = IntLists.mutable.empty();
    private final MutableList<Mismatch> picked = Lists.mutable.empty();

    private static final class Best {
        private int fewestBits = Integer.MAX_VALUE;
        private long visits;
    }

    void begin() {
        pending.clear();
        picked.clear();
    }

    void compared(int left, int right) {
        if (left != right && pending.size() < 2 * MOST_PER_BRANCH) {
            pending.addAll(left, right);
        }
    }

    /** A branch gets a try when a case comes nearer than any before, and otherwise ever more rarely. */
    void branched(long branch, int differingBits) {
        Best known = bests.size() < MOST_BRANCHES ? bests.getIfAbsentPut(branch, Best::new) : bests.get(branch);
        if (known != null && known.fewestBits > 0) {
            if (Long.bitCount(++known.visits) == 1 || differingBits < known.fewestBits) {
                for (int i = 0; i < pending.size(); i += 2) {
                    picked.add(new Mismatch(pending.get(i), pending.get(i + 1)));
                }
            }
            known.fewestBits = Math.min(known.fewestBits, differingBits);
        }
        pending.clear();
    }

    ListIterable<Mismatch> picked() {
        return picked;
    }
}
