package org.z80check.kernel.diagnosis;

import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.Location;
import org.z80check.base.Stop;
import org.z80check.emulator.machine.AbandonedCaseException;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Observer;
import org.z80check.emulator.machine.Trip;
import org.z80check.kernel.problem.Account;
import org.z80check.kernel.problem.Boundaries;
import org.z80check.kernel.problem.Breach;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.Culprit;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.problem.ListingLine;
import org.z80check.kernel.problem.NamedValue;
import org.z80check.kernel.problem.Problem;
import org.z80check.kernel.problem.Rule;
import org.z80check.kernel.problem.RuleId;
import org.z80check.kernel.result.Finding;
import org.z80check.kernel.run.Failures;
import org.z80check.kernel.run.GarbageNames;
import org.z80check.kernel.run.Outcome;
import org.z80check.kernel.run.Runner;

/** Replays a failing case on the interpreter, and has the broken rule say what went wrong and where. */
public final class Diagnosis {
    private static final Duration GRACE = Duration.ofMillis(600);
    private static final String IN_THE_HANDLER =
            "This happens in the interrupt's handler. Its variables hold garbage too, unless they are inputs or a `setup` fills them.";

    private final Runner runner;
    private final Case witness;
    private final RuleId rule;
    private final History history;
    private final Outcome outcome;

    public Diagnosis(Runner runner, Case witness, RuleId rule) {

        this.runner = runner;
        this.witness = witness;
        this.rule = rule;
        history = new History(runner.machine());
        outcome = runner.observe(witness, history, null).orElseThrow();
        if (!outcome.broken().contains(rule)) {
            throw new IllegalStateException("the interpreter does not confirm " + rule + " for " + witness);
        }
        if (!runner.machine().isInRoutine()) {
            String advice = runner.ending() == Ending.NO_PROGRAM
                    ? "Give a stub for code that is not there. If it clears all of RAM, it has overwritten its return address: name a smaller routine."
                    : "If it needs longer, raise the `budget`.";
            Location setup = runner.problem().setup().orElseThrow();
            ListingLine end = runner.harness().listing().line(history.last().address());
            throw setup.error("the set-up routine does not return: it stops at " + end.cite(), advice);
        }
    }

    /** A finding for each fault of a case as it stands. The problem must admit it. */
    public static ImmutableList<Finding> of(Runner runner, Case given) {
        runner.observe(given, Observer.NONE, null);
        return Overruns.faults(runner).collect(rule -> new Diagnosis(runner, given, rule).finding());
    }

    /** A very long case is left unexplained if its replay outlasts {@code stop} by more than a moment. */
    public static Finding within(
            Stop stop, Runner runner, Failures.Failure failure, ImmutableList<NamedValue> dependsOn) {
        Stop late = stop.withGrace(GRACE);
        // A set-up routine runs to its end, or its fault would be laid on the routine.
        runner.machine()
                .abandonLongCasesWhen(() -> late.isDue() && runner.machine().isInRoutine());
        RuleId rule = failure.rule();
        try {
            return new Diagnosis(runner, failure.witness(), rule).finding(dependsOn, stop);
        } catch (AbandonedCaseException e) {
            String summary = "time ran out before this long case could be explained"
                    + (rule.subject().isEmpty() ? "" : " (" + rule.subject() + ")");
            Harness harness = runner.harness();
            Culprit entry =
                    new Culprit(harness.listing().line(harness.entry()), Culprit.NO_STEP, "the routine starts here");
            return Finding.withoutReplay(
                    runner.problem(), rule, failure.boundaries(), failure.witness(), new Account(summary, entry));
        } finally {
            runner.machine().abandonLongCasesWhen(stop::isDue);
        }
    }

    /** The returns on the way that went where no call had come from. */
    public ImmutableList<ListingLine> strayReturns() {
        return history.strayReturns().collect(runner.harness().listing()::line).toImmutable();
    }

    /** The last instruction that ran. */
    public ListingLine end() {
        return line(history.last());
    }

    public Finding finding() {
        return finding(Lists.immutable.empty(), Stop.onRequest());
    }

    /** Call it once, before the runner is used for anything else. Once {@code stop} is due, it looks less hard for the culprit. */
    private Finding finding(ImmutableList<NamedValue> dependsOn, Stop stop) {
        Problem problem = runner.problem();
        ImmutableList<NamedValue> inputs =
                problem.inputs().collect(field -> new NamedValue(field.name(), runner.onReturn(field.entry())));
        ImmutableList<Finding.Figure> figures = Finding.Figure.of(problem, runner::onReturn);
        Case replayable = runner.capture(witness);
        ImmutableList<Breach> breaches =
                runner.breaches().select(each -> each.id().equals(rule));
        Rule broken = breaches.getFirst().rule();
        ImmutableList<Trip> trips = breaches.select(each -> each.rule().equals(broken))
                .flatCollect(each -> each.trip().stream().toList());
        boolean inHandler = runner.machine().isInHandler() && runner.ending() != Ending.RETURNED;
        Account plain = broken.explain(new Blame(runner, witness, rule, trips, history, stop));
        Account account = history.interrupt()
                .map(this::line)
                .map(line -> line.location()
                        .map(known -> "line " + known.line()
                                + (known.file().equals(problem.program().name()) ? "" : " of " + known.file()))
                        .orElse(line.label()))
                .map(where -> new Account(
                        "if an interrupt comes after " + where + ", " + plain.summary(),
                        plain.culprit(),
                        plain.values()))
                .orElse(plain);
        ImmutableList<String> hints = Lists.immutable
                .of(IN_THE_HANDLER)
                .select(unused -> inHandler)
                .newWithAll(Lists.immutable.fromStream(history.foreign().stream()
                        .map(found -> "At " + line(found.step()).cite() + ", " + found.meaning() + ".")));
        return new Finding(
                rule,
                Boundaries.names(problem, outcome.boundaries()),
                replayable,
                inputs,
                account,
                dependsOn,
                figures,
                hints.newWithAll(garbageReads(dependsOn)),
                Optional.empty());
    }

    /** The instruction that takes garbage in is often the one to mend, long before any branch. */
    private ImmutableList<String> garbageReads(ImmutableList<NamedValue> dependsOn) {
        Set<String> names = dependsOn.collect(NamedValue::name).toSet();
        return Lists.immutable.fromStream(history.firstReads().entrySet().stream()
                .filter(read -> !names.isEmpty() && names.contains(GarbageNames.of(runner.harness(), read.getKey())))
                .min(Comparator.<Map.Entry<Integer, History.Step>>comparingLong(
                                read -> read.getValue().index())
                        .thenComparing(Map.Entry::getKey))
                .map(read -> {
                    ListingLine line = line(read.getValue());
                    return "The garbage in " + GarbageNames.of(runner.harness(), read.getKey()) + " is first read at "
                            + line.cite() + ", by " + line.text() + ".";
                })
                .stream());
    }

    private ListingLine line(History.Step step) {
        return runner.harness().listing().line(step.address(), step.bank());
    }
}
