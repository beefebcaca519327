package org.z80check.optimizer.sift;

import java.util.Optional;
import java.util.function.IntFunction;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.z80check.base.Stop;
import org.z80check.fuzz.Dice;
import org.z80check.optimizer.code.Territory;

/**
 * Chooses the calls that become examples. A variant goes wrong where the original seldom goes, as at a carry into the next page, so a
 * call that gives a flag a rare value gets neighbours.
 */
public record Gathering(Territory territory, Conduct conduct, IntSet optionalCallees, Dice dice) {
    private static final int MOST_CALLS = 2500;
    /** So many are kept whatever they show. */
    private static final int PLAIN_CALLS = 150;

    private static final int FEWEST_CALLS = 24;
    private static final int MOST_INSTRUCTIONS = 120_000;
    private static final int ENOUGH_PER_MARK = 16;
    private static final int NEIGHBOURS = 12;

    /** {@code widen} may add to the opaque instructions, after each call. The calls start again whenever there are more of those. */
    public ImmutableList<Recording> gather(IntFunction<Occasion> drawn, Runnable widen, Stop stop) {
        MutableList<Recording> recordings = Lists.mutable.empty();
        MutableIntObjectMap<MutableList<Occasion>> holders = IntObjectMaps.mutable.empty();
        MutableIntList rare = IntLists.mutable.empty();
        long instructions = 0;
        int opaque = conduct.opaque.cardinality();
        for (int number = 0, fresh = 0;
                number < MOST_CALLS && (instructions < MOST_INSTRUCTIONS || number < FEWEST_CALLS) && !stop.isDue();
                number++) {
            rare.removeIf(mark -> holders.get(mark).size() >= ENOUGH_PER_MARK);
            MutableList<Occasion> peers = number < PLAIN_CALLS || number % 3 == 0 || rare.isEmpty()
                    ? null
                    : holders.get(rare.get(dice.below(rare.size())));
            Occasion occasion = peers == null
                    ? drawn.apply(fresh++)
                    : peers.get(dice.below(peers.size())).near(dice);
            Optional<Taping> taping = Taping.of(territory, conduct, optionalCallees, occasion);
            instructions += taping.map(Taping::instructions).orElse(MOST_INSTRUCTIONS / 100);
            widen.run();
            if (conduct.opaque.cardinality() > opaque) {
                return gather(drawn, widen, stop);
            }
            IntList marks = taping.map(Taping::marks).orElse(IntLists.immutable.empty());
            if (taping.isPresent()
                    && (number < PLAIN_CALLS
                            || marks.anySatisfy(mark -> !holders.containsKey(mark) || rare.contains(mark)))) {
                recordings.add(taping.get().recording());
                rare.addAll(marks.reject(holders::containsKey));
                marks.each(mark ->
                        holders.getIfAbsentPut(mark, Lists.mutable::empty).add(occasion));
            }
        }
        return recordings.toImmutable();
    }

    /** One more call, and some like it. A call is left out if it goes where the first did not show that it could. */
    public ImmutableList<Recording> around(Occasion occasion) {
        MutableList<Recording> recordings = Lists.mutable.empty();
        for (int i = 0; i <= NEIGHBOURS; i++) {
            Conduct seen = new Conduct();
            seen.opaque.or(conduct.opaque);
            seen.entered.or(conduct.entered);
            Taping.of(territory, seen, optionalCallees, i == 0 ? occasion : occasion.near(dice))
                    .filter(unused -> seen.opaque.equals(conduct.opaque)
                            && seen.entered.equals(conduct.entered)
                            && (seen.hardware.isEmpty() || !conduct.hardware.isEmpty()))
                    .ifPresent(taping -> recordings.add(taping.recording()));
        }
        return recordings.toImmutable();
    }
}
