package org.z80check.optimizer.search;

import java.util.Optional;
import org.eclipse.collections.api.list.ListIterable;
import org.z80check.fuzz.Dice;

/** Draws from lists. */
final class Choices {
    private Choices() {}

    static <T> T one(ListIterable<T> items, Dice dice) {
        return items.get(dice.below(items.size()));
    }

    static <T> Optional<T> any(ListIterable<T> items, Dice dice) {
        return items.isEmpty() ? Optional.empty() : Optional.of(one(items, dice));
    }

    /** Above 0, and at most 1. */
    static double fraction(Dice dice) {
        return ((dice.next() >>> 11) + 1) * 0x1p-53;
    }

    /** As often near the one end as near the other, by ratio. */
    static double between(double low, double high, Dice dice) {
        return low * StrictMath.pow(high / low, fraction(dice));
    }
}
