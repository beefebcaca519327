package org.z80check.lsp.review;

/** Java collects old garbage only once its first heap is full, which on a large machine is hundreds of megabytes. */
final class HeapTrimmer {
    private static final long LEAST_GROWTH = 72L << 20;

    private long live;

    /** The more is in use, the longer a collection takes, and so the rarer it is. */
    void trim() {
        if (used() - live > Math.max(LEAST_GROWTH, live)) {
            System.gc();
            live = used();
        }
    }

    private static long used() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
