package org.z80check.kernel.trace;

/** The steps from {@code start} up to, and without, {@code end}. */
record Stretch(long start, long end) {
    long size() {
        return end - start;
    }
}
