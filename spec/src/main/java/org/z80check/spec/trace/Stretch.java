package org.z80check.spec.trace;

/** The steps from {@code start} up to, and without, {@code end}. */
record Stretch(long start, long end) {
    long size() {
        return end - start;
    }
}
