package org.z80check.fuzz.jazzer;

import com.code_intelligence.jazzer.api.Jazzer;

/** Passes feedback to Jazzer. It must not be used before Jazzer's driver has started, or it stays silent for good. */
public final class JazzerFeedback implements Feedback {
    private static final int EVENT_IDS = 0x5A800000;
    private static final int GAUGE_IDS = 0x5A810000;

    @Override
    public void event(int number, int magnitude) {
        // One id owns 32 counters: the state's top five bits pick one, and its low three give the value.
        Jazzer.exploreState((byte) ((number & 31) << 3 | magnitude), EVENT_IDS + (number >> 5));
    }

    @Override
    public void gauge(int number, int distance, int farthest) {
        // Jazzer insists that an id keeps its range, even from one routine to the next.
        Jazzer.minimize(distance, 0, farthest, farthest + 1, GAUGE_IDS + (farthest << 12) + number);
    }
}
