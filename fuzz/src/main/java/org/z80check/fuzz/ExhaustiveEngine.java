package org.z80check.fuzz;

import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.run.Runner;
import org.z80check.kernel.run.Tally;

/** Every combination of the free inputs, in one layout. Garbage is random. */
public final class ExhaustiveEngine implements Batches.Work {
    public static final long MOST_INPUTS = 1L << 32;

    private final InputSpace space;
    private final Harness harness;
    private final long seed;
    private final int size;

    /** The space may have at most {@link #MOST_INPUTS} combinations. */
    public ExhaustiveEngine(InputSpace space, Harness harness, Pace pace, long seed) {
        this.space = space;
        this.harness = harness;
        this.seed = seed;
        size = pace.batchSize();
    }

    public long batches() {
        return (space.size() + size - 1) / size;
    }

    /** Once a case has run wild, the rest may all be as slow. */
    @Override
    public boolean isEnough(Tally total) {
        return total.wildWork() > RandomEngine.MOST_WILD_WORK;
    }

    /** A batch ends early only after a failure, so a run without one has left nothing out. */
    @Override
    public void run(long index, Runner runner, Tally tally) {
        runner.use(harness);
        long first = index * size;
        Domain[] domains = space.domains().toArray(new Domain[0]);
        long[] digits = new long[domains.length];
        long rest = first;
        for (int i = 0; i < domains.length; i++) {
            digits[i] = rest % domains[i].size();
            rest /= domains[i].size();
        }
        Dice dice = new Dice(seed, index);
        Patience patience = new Patience();
        long[] slots = runner.slots();
        for (long left = Math.min(size, space.size() - first); left > 0; left--) {
            for (int i = 0; i < domains.length; i++) {
                slots[domains[i].slot()] = domains[i].value(digits[i]);
            }
            if (runner.admits() && !tally.run(runner, dice.garbageSeed()) && !patience.survives(runner)) {
                break;
            }
            for (int i = 0; i < domains.length && ++digits[i] == domains[i].size(); i++) {
                digits[i] = 0;
            }
        }
        tally.markFair();
    }
}
