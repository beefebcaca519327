package org.z80check.fuzz.jqwik;

import java.util.function.Supplier;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCases;
import net.jqwik.api.RandomGenerator;
import net.jqwik.api.Shrinkable;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.fuzz.BoundaryEngine;
import org.z80check.fuzz.Dice;
import org.z80check.fuzz.LayoutRunners;
import org.z80check.fuzz.Sampler;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.run.Runner;

/** The cases that a problem admits, in every layout, with its boundaries as edge cases. One thread may use it. */
public final class CaseArbitrary implements Arbitrary<Case> {
    private static final int ONE_IN = 4;

    private final Sampler sampler;
    private final ImmutableList<long[]> boundaryPoints;
    private final LayoutRunners runners;

    /** {@code boundaryPoints} are those of {@link BoundaryEngine#points}. */
    public CaseArbitrary(Sampler sampler, ImmutableList<long[]> boundaryPoints) {
        this.sampler = sampler;
        this.boundaryPoints = boundaryPoints;
        runners = new LayoutRunners(sampler, 1);
    }

    LayoutRunners runners() {
        return runners;
    }

    @Override
    public RandomGenerator<Case> generator(int genSize) {
        return random -> shrinkable(draw(new Dice(random.nextLong(), 0)));
    }

    /** If jqwik asks for fewer than there are, they are spread over all the boundaries. */
    @Override
    public EdgeCases<Case> edgeCases(int most) {
        int count = Math.max(0, Math.min(most, boundaryPoints.size()));
        MutableList<Supplier<Shrinkable<Case>>> suppliers = Lists.mutable.empty();
        Runner runner = runners.in(0);
        for (int i = 0; i < count; i++) {
            sampler.space()
                    .restore(boundaryPoints.get((int) ((long) i * boundaryPoints.size() / count)), runner.slots());
            if (runner.admits()) {
                Case edge = runner.capture(new Dice(0, i).garbageSeed());
                suppliers.add(() -> shrinkable(edge));
            }
        }
        return EdgeCases.fromSuppliers(suppliers);
    }

    private Case draw(Dice dice) {
        Runner runner = runners.in(dice.below(ONE_IN) == 0 ? dice.below(runners.layouts()) : 0);
        boolean admitted = false;
        if (boundaryPoints.notEmpty() && dice.below(ONE_IN) == 0) {
            sampler.space().restore(boundaryPoints.get(dice.below(boundaryPoints.size())), runner.slots());
            sampler.space().mutate(runner.slots(), dice);
            admitted = runner.admits();
        }
        return admitted || sampler.draw(runner, dice, dice.below(2) == 0)
                ? runner.capture(dice.garbageSeed())
                : sampler.anyCase();
    }

    private Shrinkable<Case> shrinkable(Case given) {
        return new ShrinkableCase(given, sampler.space(), runners);
    }
}
