package org.z80check.fuzz;

import org.z80check.emulator.machine.Garbage;

/** SplitMix64: quick, and the same on every JVM. */
public final class Dice {
    private static final long GAMMA = 0x9E3779B97F4A7C15L;

    private long state;
    /** Two numbers are mixed ahead, so that a case can start on them while the next are being made. */
    private long first;

    private long second;

    /** Each {@code stream} of a seed is unrelated to the others. */
    public Dice(long seed, long stream) {
        state = Garbage.mix(Garbage.mix(seed + GAMMA) + stream);
        first = fresh();
        second = fresh();
    }

    public long next() {
        long ready = first;
        first = second;
        second = fresh();
        return ready;
    }

    private long fresh() {
        state += GAMMA;
        return Garbage.mix(state);
    }

    public long below(long bound) {
        return Math.multiplyHigh(next() >>> 1, bound << 1);
    }

    public int below(int bound) {
        return (int) below((long) bound);
    }

    /** A seed for garbage. It is never 0, which would give zeros. */
    public long garbageSeed() {
        // Garbage is mixed when it is read, so the seed need only differ from case to case.
        state += GAMMA;
        return (state ^ state >>> 29) * 0xD1342543DE82EF95L | 1;
    }

    /** A distance of either sign, as often small as large, of at most about {@code limit}. */
    public long step(long limit) {
        long size = 1 + below(1L << below(Math.max(1, 64 - Long.numberOfLeadingZeros(limit))));
        return (next() & 1) == 0 ? size : -size;
    }
}
