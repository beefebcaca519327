package org.z80check.fuzz;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Walk;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.problem.Layout;
import org.z80check.kernel.problem.Problem;
import org.z80check.kernel.run.Runner;
import org.z80check.kernel.run.Tally;

/** Cases on and around each of the {@link Goals}: a batch for each goal, then a batch for each other layout. */
public final class BoundaryEngine {
    private static final int MOST_MISSES = 3;

    /** How many points it finds for each boundary and each comparison, how many neighbours each gets, and how many each other layout. */
    public record Thoroughness(int perBoundary, int perComparison, int neighbours, int perLayout) {
        public static final Thoroughness FULL = new Thoroughness(48, 6, 12, 128);
        public static final Thoroughness GLANCE = new Thoroughness(12, 2, 1, 8);
    }

    /** To make one comparison decide among those of a whole table takes a climb longer than it takes the solver. */
    private static final int LARGEST_IDEAL = 400;
    /** Keeps these dice apart from those of random batches. */
    private static final long STREAMS = 1L << 62;

    private final Sampler sampler;
    private final long seed;
    private final Thoroughness thoroughness;
    private final ImmutableList<Goals.Goal> goals;
    private final AtomicReferenceArray<ImmutableList<long[]>> points;

    public BoundaryEngine(Sampler sampler, long seed) {
        this(sampler, seed, Thoroughness.FULL);
    }

    public BoundaryEngine(Sampler sampler, long seed, Thoroughness thoroughness) {
        this.thoroughness = thoroughness;
        this.sampler = sampler;
        this.seed = seed;
        goals = Goals.of(sampler.problem());
        points = new AtomicReferenceArray<>(goals.size());
    }

    /** Says whether it got through every goal and every layout. */
    public boolean run(Batches batches, Pace pace) {
        Problem problem = sampler.problem();
        ImmutableList<Layout> layouts = problem.harnesses().layouts();
        boolean ready = batches.run(goals.size(), (index, runner, tally) -> aim((int) index, runner, tally, pace))
                && batches.run(
                        layouts.size(),
                        (index, runner, tally) ->
                                problem.harness(layouts.get((int) index).key()));
        if (!ready) {
            return false;
        }
        ImmutableList<Harness> others = problem.allHarnesses().drop(1);
        int each = Math.max(
                8,
                Math.min(
                        Math.min(thoroughness.perLayout(), pace.batchSize()),
                        32 * thoroughness.perLayout() / Math.max(1, others.size())));
        return batches.run(
                others.size(),
                (index, runner, tally) -> revisit(
                        others.get((int) index), index, Math.min(each, pace.share(others.size())), runner, tally));
    }

    /** Values of the free inputs that meet the goals, found without running the routine. */
    public ImmutableList<long[]> points() {
        Runner runner = sampler.newRunner();
        return goals.collectWithIndex((goal, index) -> find(goal, runner, new Dice(seed, STREAMS + index)))
                .flatCollect(found -> found);
    }

    private ImmutableList<long[]> find(Goals.Goal goal, Runner runner, Dice dice) {
        runner.use(sampler.problem().usual());
        MutableList<long[]> found = Lists.mutable.empty();
        Distance distances = new Distance();
        for (Expr condition : List.of(goal.ideal(), goal.fallback())) {
            boolean tooSlow = !goal.isBoundary()
                    && !condition.sameAs(goal.fallback())
                    && Walk.nodes(List.of(condition)).size() > LARGEST_IDEAL;
            if (found.notEmpty() || tooSlow || condition.is(0) || sampler.isStopped()) {
                continue;
            }
            Climber climber = new Climber(
                    sampler.problem(),
                    sampler.space(),
                    condition.and(runner.harness().knowns().admits()),
                    distances);
            int wanted = goal.isBoundary() ? thoroughness.perBoundary() : thoroughness.perComparison();
            int patience = goal.isBoundary() ? 8 * MOST_MISSES : MOST_MISSES;
            for (int misses = 0; found.size() < wanted && misses < patience && !sampler.isStopped(); ) {
                sampler.draw(runner, dice, dice.below(2) == 0);
                if (climber.climb(runner.machine(), dice)) {
                    found.add(sampler.space().save(runner.slots()));
                } else {
                    misses++;
                }
            }
        }
        return found.toImmutable();
    }

    private void aim(int index, Runner runner, Tally tally, Pace pace) {
        Dice dice = new Dice(seed, STREAMS + index);
        ImmutableList<long[]> found = find(goals.get(index), runner, dice);
        points.set(index, found);
        int enough = Math.min(pace.batchSize(), pace.share(goals.size()));
        Patience patience = new Patience();
        for (int round = 0; round <= thoroughness.neighbours() && (round == 0 || tally.cases() < enough); round++) {
            for (long[] point :
                    found.take(round == 0 ? found.size() : (int) Math.max(0, 4L * enough - tally.cases()))) {
                sampler.space().restore(point, runner.slots());
                for (int changes = 0; changes < Math.min(round, 1 + round / 6); changes++) {
                    sampler.space().mutate(runner.slots(), dice);
                }
                if (!attempt(runner, tally, dice, patience)) {
                    return;
                }
            }
        }
    }

    private void revisit(Harness harness, long index, int count, Runner runner, Tally tally) {
        runner.use(harness);
        Dice dice = new Dice(seed, STREAMS + goals.size() + index);
        Patience patience = new Patience();
        for (int i = 0; i < count; i++) {
            ImmutableList<long[]> found = requireNonNull(points.get(
                    i % 2 == 0 ? dice.below(goals.size()) : dice.below(goals.count(Goals.Goal::isBoundary))));
            if (found.notEmpty()) {
                sampler.space().restore(found.get(dice.below(found.size())), runner.slots());
                if (!attempt(runner, tally, dice, patience)) {
                    return;
                }
            }
        }
    }

    /** Says whether to go on. */
    private static boolean attempt(Runner runner, Tally tally, Dice dice, Patience patience) {
        if (!runner.admits()) {
            return true;
        }
        tally.markReached(runner.boundaries());
        return tally.run(runner, dice.garbageSeed()) || patience.survives(runner);
    }
}
