package org.z80check.optimizer.search;

import java.util.Comparator;
import java.util.Locale;
import org.z80check.optimizer.sift.Score;

/** What the user wants less of. */
public enum Goal {
    /** T-states in the worst case. */
    SPEED,
    SIZE;

    /** The best first. */
    public Comparator<Score> order() {
        Comparator<Score> worst = Comparator.comparingLong(Score::worst);
        Comparator<Score> bytes = Comparator.comparingInt(Score::bytes);
        return (this == SPEED ? worst.thenComparing(bytes) : bytes.thenComparing(worst))
                .thenComparingDouble(Score::mean)
                .thenComparingInt(Score::novelty);
    }

    /** A better mean alone is none. */
    public boolean isGain(Score before, Score after) {
        return (after.worst() != before.worst() || after.bytes() != before.bytes())
                && order().compare(after, before) < 0;
    }

    public Goal other() {
        return this == SPEED ? SIZE : SPEED;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
