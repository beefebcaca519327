package org.z80check.fuzz.jazzer;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.emulator.machine.Edge;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.run.Runner;
import org.z80check.kernel.run.Tally;

/**
 * What a worker has done since it last reported. It sends cases and not verdicts, so nothing is reported that its
 * parent has not run again.
 *
 * @param witnesses cases that fail in a new way, or that are the quickest or slowest so far
 * @param edges the new ones, in the usual layout
 * @param refusal why the user's files have turned out to be unusable
 */
public record WorkerReport(
        long cases,
        long reached,
        int stack,
        List<Case> witnesses,
        List<Edge> edges,
        @Nullable Refusal refusal) {
    /** The parts of an {@link InputException}. */
    record Refusal(Location location, String problem, String advice) {}

    static WorkerReport of(InputException e) {
        return new WorkerReport(0, 0, 0, List.of(), List.of(), new Refusal(e.location(), e.problem(), e.advice()));
    }

    /** Adds the cases to a tally, and runs the witnesses to do so. */
    public void addTo(Tally tally, Runner runner) {
        if (refusal != null) {
            throw refusal.location().error(refusal.problem(), refusal.advice());
        }
        Tally again = new Tally();
        witnesses.stream()
                .filter(witness ->
                        witness.inputs().size() == runner.problem().inputs().size())
                .forEach(witness -> again.run(runner, witness));
        again.addCases(cases - again.cases());
        again.markReached(reached);
        again.markStack(stack);
        tally.absorb(again);
    }
}
