package org.z80check.emulator.ir;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps one object for each distinct expression that is still in use. */
final class Interner {

    private static final int SHELF_BITS = 4;

    /** Threads that build expressions at once seldom wait for the same one. */
    private static final List<Interner> SHELVES =
            Stream.generate(Interner::new).limit(1 << SHELF_BITS).toList();

    /** A proof holds millions of nodes, and the collector's time goes by weak references. A {@link java.util.WeakHashMap} needs two for each. */
    private static final class Entry extends WeakReference<Expr> {
        private final int hash;
        private @Nullable Entry next;

        Entry(Expr node, @Nullable Entry next) {
            super(node);
            hash = node.hashCode();
            this.next = next;
        }
    }

    private @Nullable Entry[] chains = new Entry[1 << 10];
    private int size;

    private Interner() {}

    static Expr intern(Expr node) {
        return SHELVES.get((node.hashCode() * 0x9E3779B1) >>> (Integer.SIZE - SHELF_BITS))
                .own(node);
    }

    private synchronized Expr own(Expr node) {
        int index = node.hashCode() & (chains.length - 1);
        for (Entry entry = chains[index]; entry != null; entry = entry.next) {
            Expr known = entry.hash == node.hashCode() ? entry.get() : null;
            if (known != null && node.equals(known)) {
                return known;
            }
        }
        chains[index] = new Entry(node, chains[index]);
        if (++size > chains.length) {
            sweep();
        }
        return node;
    }

    /** Drops the entries of nodes that have gone, and leaves room for half as many again. */
    private void sweep() {
        List<Entry> live = new ArrayList<>();
        for (Entry first : chains) {
            for (Entry entry = first; entry != null; entry = entry.next) {
                if (!entry.refersTo(null)) {
                    live.add(entry);
                }
            }
        }
        size = live.size();
        chains = new Entry[Math.max(1 << 10, 2 * Integer.highestOneBit(size + size / 2))];
        for (Entry entry : live) {
            entry.next = chains[entry.hash & (chains.length - 1)];
            chains[entry.hash & (chains.length - 1)] = entry;
        }
    }
}
