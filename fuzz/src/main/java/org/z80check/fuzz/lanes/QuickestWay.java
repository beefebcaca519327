package org.z80check.fuzz.lanes;

import java.util.Optional;
import org.z80check.fuzz.Batches;
import org.z80check.fuzz.ExhaustiveEngine;
import org.z80check.fuzz.Pace;
import org.z80check.fuzz.RandomEngine;
import org.z80check.fuzz.Sampler;
import org.z80check.kernel.problem.CaseFormula;
import org.z80check.kernel.problem.Harness;

/** Runs cases in lanes where that pays, and otherwise on the machine. Each method says whether all of its cases ran. */
public record QuickestWay(Sampler sampler, Pace pace, CaseFormula.Maker formulas) {

    /** Making a formula takes about as long as the machine does for so many. */
    private static final long INSTRUCTIONS_TO_START = 200_000_000;

    private static final long MOST_BEFORE_LANES = 50_000;

    /** The first always run on the machine, in every layout. */
    public boolean random(long seed, long cases, Batches batches) {
        long first = Math.min(cases, mayPay(cases) ? Math.min(MOST_BEFORE_LANES, pace.defaultCases()) : cases);
        return onMachine(seed, first, batches)
                && (first == cases
                        || RandomLanes.of(sampler, pace, formulas, seed, cases - first)
                                .map(lanes -> batches.run(lanes.batches(), lanes))
                                .orElseGet(() ->
                                        onMachine(~seed, cases == Long.MAX_VALUE ? cases : cases - first, batches)));
    }

    /** As many as take lanes a moment, or else none. */
    public boolean randomInLanes(long seed, Batches batches) {
        return RandomLanes.ofUsualSize(sampler, pace, formulas, seed)
                .map(lanes -> batches.run(lanes.batches(), lanes))
                .orElse(true);
    }

    public boolean everyInput(Harness harness, long seed, Batches batches) {
        ExhaustiveEngine all = new ExhaustiveEngine(sampler.space(), harness, pace, seed);
        return Optional.of(harness)
                .filter(unused -> mayPay(sampler.space().size()))
                .flatMap(layout -> ExhaustiveLanes.of(sampler, pace, formulas, layout, seed))
                .map(lanes -> batches.run(lanes.batches(), lanes))
                .orElseGet(() -> batches.run(all.batches(), all));
    }

    private boolean mayPay(long cases) {
        return cases >= INSTRUCTIONS_TO_START / pace.cost();
    }

    private boolean onMachine(long seed, long cases, Batches batches) {
        RandomEngine engine = new RandomEngine(sampler, pace, seed, cases);
        return batches.run(engine.batches(), engine);
    }
}
