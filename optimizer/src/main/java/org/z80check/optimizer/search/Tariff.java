package org.z80check.optimizer.search;

import org.z80check.fuzz.Dice;
import org.z80check.optimizer.sift.Score;

/**
 * What one search lowers, in T-states. The mean shows progress on a path that is not the longest, or not the only one.
 *
 * @param perByte for speed. Searches differ in it, since code that has grown for a small gain is harder to improve
 */
record Tariff(Goal goal, double meanShare, double perByte) {
    /** For the best so far, which may have lines that only its quicker paths gain by. */
    static final Tariff POLISH = new Tariff(Goal.SPEED, 0, 0.2);

    static Tariff draw(Goal goal, Dice dice) {
        return goal == Goal.SPEED && dice.below(6) == 0
                ? POLISH
                : new Tariff(goal, 0.2, Choices.between(0.05, 2, dice));
    }

    private static final int T_STATES_PER_BYTE = 4;

    double cost(double worst, double mean, int bytes) {
        double cycles = (1 - meanShare) * worst + meanShare * mean;
        return goal == Goal.SPEED
                ? cycles + perByte * bytes
                : T_STATES_PER_BYTE * bytes + 2 * StrictMath.log(1 + cycles);
    }

    /** Of two that cost the same, the one that is more like the original wins. */
    double cost(Score score) {
        return cost((double) score.worst(), score.mean(), score.bytes()) + score.novelty() / 100.0;
    }
}
