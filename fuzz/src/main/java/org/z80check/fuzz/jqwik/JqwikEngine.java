package org.z80check.fuzz.jqwik;

import java.util.Random;
import net.jqwik.api.RandomGenerator;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.fuzz.Batches;
import org.z80check.fuzz.BoundaryEngine;
import org.z80check.fuzz.Dice;
import org.z80check.fuzz.Pace;
import org.z80check.fuzz.Patience;
import org.z80check.fuzz.Sampler;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.run.Runner;
import org.z80check.kernel.run.Tally;

/** Cases that jqwik draws from a {@link CaseArbitrary}, with its edge cases mixed in. */
public final class JqwikEngine implements Batches.Work {
    private static final int GEN_SIZE = 1000;

    private final Sampler sampler;
    private final ImmutableList<long[]> boundaryPoints;
    private final long seed;
    private final long cases;
    private final int size;

    public JqwikEngine(Sampler sampler, Pace pace, long seed, long cases) {
        this.sampler = sampler;
        this.seed = seed;
        this.cases = cases;
        boundaryPoints = new BoundaryEngine(sampler, seed).points();
        size = pace.batchSize();
    }

    public long batches() {
        return cases / size + (cases % size == 0 ? 0 : 1);
    }

    @Override
    public void run(long index, Runner unused, Tally tally) {
        CaseArbitrary arbitrary = new CaseArbitrary(sampler, boundaryPoints);
        // The shorter way to mix in edge cases goes through a cache that threads cannot share.
        RandomGenerator<Case> generator = arbitrary.generator(GEN_SIZE).withEdgeCases(GEN_SIZE, arbitrary.edgeCases());
        Random random = new Random(new Dice(seed, index).next());
        Patience patience = new Patience();
        for (long left = Math.min(size, cases - index * size); left > 0; left--) {
            Case given = generator.next(random).value();
            Runner runner = arbitrary.runners().of(given);
            if (tally.run(runner, given).orElseThrow().broken().notEmpty() && !patience.survives(runner)) {
                break;
            }
        }
    }
}
