package org.z80check.optimizer.search;

import java.util.Comparator;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.fuzz.Dice;

/**
 * The quickest few candidates of each size. A small loop stays beside the quicker code that was unrolled from it, since its body is far
 * easier to improve; and the runners-up stand in when a new example rules the best out.
 */
public final class Front {
    private static final int KEPT_PER_SIZE = 3;

    private final NavigableMap<Integer, MutableList<Candidate>> bySize = new TreeMap<>();

    public void add(Candidate candidate) {
        MutableList<Candidate> peers =
                bySize.computeIfAbsent(candidate.score().bytes(), unused -> Lists.mutable.empty());
        // Of two that cost the same the newer wins, so that the search drifts.
        peers.removeIf(peer -> peer.score().equals(candidate.score()));
        peers.add(candidate);
        peers.sortThis(Comparator.comparing(Candidate::score, Goal.SPEED.order()));
        if (peers.size() > KEPT_PER_SIZE) {
            peers.remove(KEPT_PER_SIZE);
        }
    }

    public MutableList<Candidate> all() {
        return Lists.mutable.withAll(bySize.values()).flatCollect(peers -> peers);
    }

    public Candidate best(Goal goal) {
        return all().min(Comparator.comparing(Candidate::score, goal.order()));
    }

    /** Those that no other beats in both size and speed. */
    public MutableList<Candidate> unbeaten() {
        MutableList<Candidate> found = Lists.mutable.empty();
        for (MutableList<Candidate> peers : bySize.values()) {
            if (found.isEmpty()
                    || peers.getFirst().score().worst()
                            < found.getLast().score().worst()) {
                found.add(peers.getFirst());
            }
        }
        return found;
    }

    /** One to search on from: mostly the best, and otherwise one that is unlike it. */
    Candidate parent(Tariff tariff, Dice dice) {
        if (tariff.equals(Tariff.POLISH)) {
            return best(Goal.SPEED);
        }
        int roll = dice.below(10);
        MutableList<Candidate> among = roll < 8 ? unbeaten() : all();
        return roll < 6 ? all().minBy(each -> tariff.cost(each.score())) : Choices.one(among, dice);
    }
}
