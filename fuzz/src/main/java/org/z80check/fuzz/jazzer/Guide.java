package org.z80check.fuzz.jazzer;

import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.z80check.emulator.compile.Formula;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Range;
import org.z80check.emulator.ir.Variable;
import org.z80check.fuzz.Dice;
import org.z80check.fuzz.Distance;
import org.z80check.fuzz.LayoutRunners;
import org.z80check.fuzz.Sampler;
import org.z80check.kernel.problem.Boundary;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.Problem;
import org.z80check.kernel.run.Outcome;
import org.z80check.kernel.run.Runner;

/** Makes a case from a fuzzer's bytes, and tells the fuzzer how far it got in the routine and toward the boundaries. */
public final class Guide {
    private static final int CYCLE_STEPS = 127;

    private final Sampler sampler;

    private final InputCodec codec;
    private final LayoutRunners runners;
    private final Signs signs = new Signs();
    private final RoutineWatcher watcher;
    private final Formula distances;
    private final int firstDistance;
    private final int boundaries;

    public Guide(Sampler sampler) {
        this.sampler = sampler;
        Problem problem = sampler.problem();
        ImmutableList<Boundary> declared = problem.boundaries();
        boundaries = declared.size();
        // The first spare slot is the sampler's.
        firstDistance = problem.slots().count() + 1;
        Distance distance = new Distance();
        distances = new Formula(declared.collectWithIndex((boundary, i) -> new Assignment(
                Variable.inSlot("distance", firstDistance + i, -Range.LIMIT, Range.LIMIT),
                distance.to(problem.usual().knowns().specialise(boundary.holds())))));
        codec = new InputCodec(sampler.space());
        runners = new LayoutRunners(sampler, 1 + boundaries);
        watcher = new RoutineWatcher(signs, runners.in(0));
    }

    LayoutRunners runners() {
        return runners;
    }

    /** Inputs that a {@code require} rules out are moved, the same way each time, to some that it admits. */
    public Case decode(byte[] bytes) {
        for (int layout : new int[] {codec.layout(bytes, runners.layouts()), 0}) {
            Runner runner = runners.in(layout);
            codec.decodeInputs(bytes, runner.slots());
            if (runner.admits() || sampler.repair(runner, new Dice(codec.garbageSeed(bytes), 0))) {
                return runner.capture(codec.garbageSeed(bytes));
            }
        }
        return sampler.anyCase();
    }

    /** Runs an admitted case on the interpreter, for the feedback alone. */
    public void explore(Case given, Feedback... listeners) {
        Runner runner = runners.of(given);
        watcher.begin(runner);
        Outcome outcome = runner.observe(given, watcher, null).orElseThrow();
        watcher.end();
        signs.count(Sign.BOUNDARIES.key(outcome.boundaries()));
        distances.evaluate(runner.machine());
        for (int i = 0; i < boundaries; i++) {
            signs.measure(Sign.TO_BOUNDARY.key(i), Signs.bits(runner.slots()[firstDistance + i]), 31, false);
        }
        sampler.problem().aims().cycleLimit().ifPresent(limit -> {
            long left = Math.max(0, limit + 1 - runner.machine().cycles());
            signs.measure(Sign.TO_CYCLE_LIMIT.key(0), (int) (left * CYCLE_STEPS / (limit + 1)), CYCLE_STEPS, false);
        });
        signs.flush(listeners);
    }

    /** Those of the case that was last explored. */
    ListIterable<Mismatch> mismatches() {
        return watcher.mismatches();
    }
}
