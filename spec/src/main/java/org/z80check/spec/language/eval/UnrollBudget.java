package org.z80check.spec.language.eval;

import org.z80check.base.InputException;
import org.z80check.base.Location;

/** Bounds the work of unrolling a contract, and with it the time, heap and stack that loading takes. */
public final class UnrollBudget {
    private static final int MOST_STEPS = 400_000;
    private static final int DEEPEST = 300;

    private long steps;
    private int depth;

    public static InputException overflow(Location location) {
        return location.error(
                "this arithmetic could need more than 62 bits",
                "Give its inputs narrower ranges, as in `u16(0..1000)`.");
    }

    public void spend(long count, Location location) {
        steps += Math.min(count, MOST_STEPS + 1);
        if (steps > MOST_STEPS) {
            throw location.error(
                    "the contract is too large: written out in full, it has more than " + MOST_STEPS + " terms",
                    "Use shorter arrays, or give the bounds of loops narrower ranges, as in `u16(0..64)`.");
        }
    }

    void descend(Location location) {
        spend(1, location);
        if (++depth > DEEPEST) {
            throw location.error(
                    "expressions, lets and calls are nested more than " + DEEPEST + " levels deep",
                    "A function may call itself only until a constant argument stops it.");
        }
    }

    void ascend() {
        depth--;
    }
}
