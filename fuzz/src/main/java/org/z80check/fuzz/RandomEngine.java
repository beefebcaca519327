package org.z80check.fuzz;

import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.run.Runner;
import org.z80check.kernel.run.Tally;

/** Random cases. Every layout gets some at the start, and the usual one gets most of the rest. */
public final class RandomEngine implements Batches.Work {
    private static final int FIRST_CASES_PER_LAYOUT = 96;
    /** The opening batches favour edge values every other time. Later ones favour speed, and return to other layouts. */
    private static final int OPENING = 64;

    private static final int ROUND = 1024;
    /** Working out a case's boundaries takes as long as running it, so only the first cases of a batch get that. */
    private static final int CASES_SURVEYED = 16;

    static final long MOST_WILD_WORK = 1_500_000_000L;

    private final Sampler sampler;
    private final long seed;
    private final ImmutableList<Harness> harnesses;
    private final long cases;
    private final int size;
    private final int perLayout;
    private final long tour;

    public RandomEngine(Sampler sampler, Pace pace, long seed, long cases) {
        this.sampler = sampler;
        this.seed = seed;
        this.cases = cases;
        harnesses = sampler.problem().allHarnesses();
        size = pace.batchSize();
        perLayout = (int) Math.max(1, Math.min(Math.min(FIRST_CASES_PER_LAYOUT, size), cases / 2 / harnesses.size()));
        tour = Math.min(harnesses.size(), cases / perLayout);
    }

    /** A routine may run wild so often that more cases would only be a long wait. A timed run waits anyway. */
    @Override
    public boolean isEnough(Tally total) {
        return cases < Long.MAX_VALUE && total.wildWork() > MOST_WILD_WORK;
    }

    public long batches() {
        long rest = cases - tour * perLayout;
        return tour + rest / size + (rest % size == 0 ? 0 : 1);
    }

    @Override
    public void run(long index, Runner runner, Tally tally) {
        long later = index - tour;
        boolean evenly = later >= 0 && (later < OPENING ? later % 2 == 0 : later % (ROUND / 4) != 1);
        long layout = later < 0 ? index : later >= OPENING && later % ROUND == 2 ? later / ROUND % harnesses.size() : 0;
        runner.use(harnesses.get((int) layout));
        int count = later < 0 ? perLayout : (int) Math.min(size, cases - tour * perLayout - later * size);
        Dice dice = new Dice(seed, index);
        Patience patience = new Patience();
        for (int i = 0; i < count; i++) {
            if (!sampler.draw(runner, dice, evenly || (later < 0 && i % 2 == 0))) {
                continue;
            }
            if (i < CASES_SURVEYED) {
                tally.markReached(runner.boundaries());
            }
            if (!tally.run(runner, dice.garbageSeed()) && !patience.survives(runner)) {
                break;
            }
        }
        if (evenly) {
            tally.markFair();
        }
    }
}
