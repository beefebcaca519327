package org.z80check.fuzz.shrink;

import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.Stop;
import org.z80check.fuzz.InputSpace;
import org.z80check.kernel.diagnosis.Diagnosis;
import org.z80check.kernel.problem.Boundaries;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.Layout;
import org.z80check.kernel.problem.NamedValue;
import org.z80check.kernel.result.Finding;
import org.z80check.kernel.run.Failures;
import org.z80check.kernel.run.Rig;
import org.z80check.kernel.run.Runner;

/** Shrinks failures and explains them. It remembers its work, so a failure is shrunk once. */
public final class Shrinker {
    private static final int MOST_LAYOUTS_TRIED = 24;

    private final Runner runner;
    private final InputSpace space;
    private final Set<Failures.Failure> shrunk = new HashSet<>();
    private final Map<Failures.Failure, Failures.Failure> results = new HashMap<>();
    private final Map<Failures.Failure, Finding> explained = new HashMap<>();
    private Stop stop = Stop.onRequest();

    public Shrinker(Rig rig, InputSpace space) {
        runner = rig.runner();
        this.space = space;
    }

    /** The simplest case found that breaks the same rule, on the same boundaries or fewer. */
    private Failures.Failure shrink(Failures.Failure failure) {
        return shrunk.contains(failure) ? failure : results.computeIfAbsent(failure, this::simplify);
    }

    /** Has a failure reported as it stands. */
    public void keep(Failures.Failure failure) {
        shrunk.add(failure);
    }

    /**
     * One finding for each rule and smallest set of boundaries, in a fixed order. Once {@code until} is due, cases
     * stay as they are, and one stray access of a kind stands for the rest.
     */
    public ImmutableList<Finding> findings(Failures failures, Stop until) {
        stop = until;
        runner.machine().abandonLongCasesWhen(until::isDue);
        Failures smallest = new Failures();
        MutableList<Failures.Failure> found = new Consequences(runner, stop)
                .leaveOut(failures.all())
                .toSortedListBy(failure -> Long.bitCount(failure.boundaries()));
        found.each(failure -> {
            if (smallest.isNew(failure.rule(), failure.boundaries())) {
                smallest.add(shrink(failure));
            }
        });
        Set<FindingKind> kinds = EnumSet.noneOf(FindingKind.class);
        return smallest.all()
                .toSortedList(Comparator.<Failures.Failure, FindingKind>comparing(
                                failure -> failure.rule().kind())
                        .thenComparing(failure -> failure.rule().subject())
                        .thenComparing(
                                failure -> Long.rotateRight(
                                        failure.boundaries(), Long.numberOfTrailingZeros(Boundaries.declared(0))),
                                Long::compareUnsigned))
                .asLazy()
                .select(failure -> isWorthExplaining(failure, kinds))
                .collect(failure -> explained.computeIfAbsent(failure, this::explain))
                .toImmutableList();
    }

    private boolean isWorthExplaining(Failures.Failure failure, Set<FindingKind> kindsSoFar) {
        FindingKind kind = failure.rule().kind();
        return kindsSoFar.add(kind) || !kind.isStray() || !stop.isDue() || explained.containsKey(failure);
    }

    private Finding explain(Failures.Failure failure) {
        ImmutableList<NamedValue> dependsOn = new GarbageShrinker(new Witness(runner, failure, stop)).dependencies();
        return Diagnosis.within(stop, runner, failure, dependsOn);
    }

    private Failures.Failure simplify(Failures.Failure failure) {
        Witness witness = new Witness(runner, failure, stop);
        GarbageShrinker garbage = new GarbageShrinker(witness);
        InputShrinker inputs = new InputShrinker(witness, space);
        garbage.dropPins();
        simplifyLayout(witness);
        inputs.shrink();
        witness.refresh();
        simplifyLayout(witness);
        garbage.shrink();
        inputs.shrink();
        shrunk.add(witness.failure());
        return witness.failure();
    }

    private void simplifyLayout(Witness witness) {
        for (Layout layout : runner.problem().harnesses().layouts().take(MOST_LAYOUTS_TRIED)) {
            if (layout.key().equals(witness.current().layout())
                    || witness.offer(witness.current().withLayout(layout.key()))) {
                return;
            }
        }
    }
}
