package org.z80check.fuzz.shrink;

import java.util.Comparator;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.z80check.base.Stop;
import org.z80check.emulator.machine.AbandonedCaseException;
import org.z80check.kernel.diagnosis.Diagnosis;
import org.z80check.kernel.diagnosis.Overruns;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.Listing;
import org.z80check.kernel.problem.RuleId;
import org.z80check.kernel.rules.StackLimit;
import org.z80check.kernel.run.Failures;
import org.z80check.kernel.run.Failures.Failure;
import org.z80check.kernel.run.Runner;

/** Failures that only follow from another, so that one fault makes one finding. It stops looking once {@code stop} is due. */
record Consequences(Runner runner, Stop stop) {
    ImmutableList<Failure> leaveOut(ImmutableList<Failure> all) {
        try {
            return withoutWildRuns(withEachOverrunOnce(all.reject(failure -> straysIntoTheStack(failure, all))));
        } catch (AbandonedCaseException e) {
            return all;
        }
    }

    /** A write that is a stray in other layouts can land below SP in one. That is no use of the stack. */
    private boolean straysIntoTheStack(Failure failure, ImmutableList<Failure> all) {
        if (!failure.rule().equals(StackLimit.ID)
                || all.noneSatisfy(other -> other.rule().kind() == FindingKind.STRAY_WRITE)) {
            return false;
        }
        runner.run(failure.witness());
        ImmutableList<RuleId> known = all.collect(Failure::rule);
        Listing listing = runner.harness().listing();
        return runner.breaches()
                .select(each -> each.id().equals(StackLimit.ID))
                .collect(each -> each.trip().map(trip -> RuleId.ofInstruction(FindingKind.STRAY_WRITE, trip, listing)))
                .allSatisfy(stray -> stray.filter(known::contains).isPresent());
    }

    private ImmutableList<Failure> withEachOverrunOnce(ImmutableList<Failure> all) {
        Overruns overruns = new Overruns();
        ImmutableList<Failure> strays =
                all.select(failure -> failure.rule().kind().isStray());
        for (Case witness : strays.collect(Failure::witness).distinct()) {
            if (strays.size() > 1 && !stop.isDue()) {
                runner.run(witness);
                overruns.add(runner);
            }
        }
        Failures kept = new Failures();
        return all.toSortedList(Comparator.<Failure>comparingInt(failure -> Long.bitCount(failure.boundaries()))
                        .thenComparing(
                                failure -> !overruns.first(failure.rule()).equals(failure.rule())))
                .select(failure ->
                        kept.add(new Failure(overruns.first(failure.rule()), failure.boundaries(), failure.witness())))
                .toImmutable();
    }

    /**
     * A return that is known to go astray now and then lands in code by chance. What that code does next is no further
     * fault.
     */
    private ImmutableList<Failure> withoutWildRuns(ImmutableList<Failure> all) {
        ImmutableList<Failure> lost = all.select(failure -> failure.rule().kind() == FindingKind.BAD_RETURN);
        if (lost.isEmpty() || lost.size() == all.size()) {
            return all;
        }
        IntSet astray =
                lost.collectInt(failure -> diagnosis(failure).end().address()).toSet();
        return all.select(failure -> lost.contains(failure)
                || stop.isDue()
                || diagnosis(failure).strayReturns().noneSatisfy(line -> astray.contains(line.address())));
    }

    private Diagnosis diagnosis(Failure failure) {
        return new Diagnosis(runner, failure.witness(), failure.rule());
    }
}
