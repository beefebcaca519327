package org.z80check.emulator.lanes;

/** Some lanes. One that {@link Lanes} gives is a view of its column, so only a {@link #copy} may be changed. */
public final class LaneSet {

    private final long[] words;

    LaneSet(long[] words) {
        this.words = words;
    }

    public LaneSet copy() {
        return new LaneSet(words.clone());
    }

    public boolean has(int lane) {
        return (words[lane >> 6] >>> lane & 1) != 0;
    }

    public int count() {
        return countWith(this);
    }

    /** The first from one on, or -1. */
    public int next(int from) {
        for (int i = from >> 6; i < words.length; i++) {
            long word = i == from >> 6 ? words[i] & -1L << from : words[i];
            if (word != 0) {
                return i << 6 | Long.numberOfTrailingZeros(word);
            }
        }
        return -1;
    }

    public boolean meets(LaneSet other) {
        return meets(other, 0);
    }

    public void remove(int lane) {
        words[lane >> 6] &= ~(1L << lane);
    }

    /** Keeps those that are in another set, or else those that are not. */
    public LaneSet keep(LaneSet other, boolean inside) {
        Gate.AND.apply(words, words, other.words, words, 0, inside ? 0 : -1, 0);
        return this;
    }

    public LaneSet keepFirst(long most) {
        long left = most;
        for (int i = 0; i < words.length; i++) {
            while (Long.bitCount(words[i]) > left) {
                words[i] = left == 0 ? 0 : words[i] ^ Long.highestOneBit(words[i]);
            }
            left -= Long.bitCount(words[i]);
        }
        return this;
    }

    int countWith(LaneSet other) {
        int count = 0;
        for (int i = 0; i < words.length; i++) {
            count += Long.bitCount(words[i] & other.words[i]);
        }
        return count;
    }

    /** As {@link #keep}, unless that would leave none. */
    void prefer(LaneSet other, boolean inside) {
        if (meets(other, inside ? 0 : -1)) {
            keep(other, inside);
        }
    }

    private boolean meets(LaneSet other, long inverted) {
        for (int i = 0; i < words.length; i++) {
            if ((words[i] & (other.words[i] ^ inverted)) != 0) {
                return true;
            }
        }
        return false;
    }
}
