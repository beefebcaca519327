package org.z80check.fuzz.jqwik;

import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.ShrinkingDistance;
import org.jspecify.annotations.Nullable;
import org.z80check.fuzz.InputSpace;
import org.z80check.fuzz.LayoutRunners;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.Layout;
import org.z80check.kernel.run.Runner;

/** A case that shrinks toward the usual layout, no garbage and typical inputs, and only through admitted cases. */
final class ShrinkableCase implements Shrinkable<Case> {
    /** Pairs grow with the square of the inputs. */
    private static final int MOST_PAIRED = 24;

    private final Case value;
    private final InputSpace space;
    private final LayoutRunners runners;

    ShrinkableCase(Case value, InputSpace space, LayoutRunners runners) {
        this.value = value;
        this.space = space;
        this.runners = runners;
    }

    @Override
    public Case value() {
        return value;
    }

    @Override
    public ShrinkingDistance distance() {
        long[] point = point();
        long inputs = IntStream.range(0, point.length)
                .mapToLong(i -> Math.abs(excess(point, i)))
                .sum();
        return ShrinkingDistance.of(runners.layoutOf(value), inputs, value.seed() == 0 ? 0 : 1);
    }

    @Override
    public Stream<Shrinkable<Case>> shrink() {
        long[] point = point();
        int paired = Math.min(MOST_PAIRED, point.length);
        Stream<Case> settings = Stream.of(value.withLayout(Layout.USUAL.key()), value.withGarbage(0, value.pins()));
        Stream<Case> singles = IntStream.range(0, point.length).boxed().flatMap(i -> moves(point, i, i));
        // Two inputs on a boundary, such as touching edges, can only move together.
        Stream<Case> pairs = IntStream.range(0, paired * paired)
                .filter(n -> n / paired != n % paired)
                .boxed()
                .flatMap(n -> moves(point, n / paired, n % paired));
        ShrinkingDistance here = distance();
        return Stream.of(settings, singles, pairs)
                .flatMap(Function.identity())
                .<Shrinkable<Case>>mapMulti((candidate, admitted) -> {
                    Runner runner = runners.of(candidate);
                    if (runner.load(candidate)) {
                        admitted.accept(new ShrinkableCase(runner.capture(candidate.seed()), space, runners));
                    }
                })
                .filter(candidate -> candidate.distance().compareTo(here) < 0);
    }

    /** Moves one input all the way to its typical value, then half as far, and so on. The other goes along. */
    private Stream<Case> moves(long[] point, int first, int second) {
        return LongStream.iterate(excess(point, first), step -> step != 0, step -> step / 2)
                .boxed()
                .flatMap(step -> (first == second ? Stream.of(0L) : Stream.of(step, -step)).map(along -> {
                    long[] moved = point.clone();
                    moved[first] = space.domains().get(first).nearest(point[first] - step);
                    moved[second] = space.domains().get(second).nearest(moved[second] - along);
                    Runner runner = runners.of(value);
                    space.restore(moved, runner.slots());
                    return runner.capture(value.seed());
                }));
    }

    private long excess(long[] point, int index) {
        return point[index] - space.domains().get(index).simplest();
    }

    private long[] point() {
        Runner runner = runners.of(value);
        runner.load(value);
        return space.save(runner.slots());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ShrinkableCase that && that.value.equals(value);
    }

    @Override
    public int hashCode() {
        return value.hashCode();
    }
}
