package org.z80check.proof;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;
import org.z80check.base.Stop;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.machine.AbandonedCaseException;
import org.z80check.emulator.machine.Consulted;
import org.z80check.emulator.machine.Edge;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Wiring;
import org.z80check.kernel.problem.Boundaries;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.problem.Problem;
import org.z80check.kernel.problem.RuleId;
import org.z80check.kernel.result.Costs;
import org.z80check.kernel.run.Failures;
import org.z80check.kernel.run.Rig;
import org.z80check.kernel.run.Runner;
import org.z80check.kernel.run.Tally;
import org.z80check.proof.decide.Budget;
import org.z80check.proof.decide.Decider;
import org.z80check.proof.symbolic.Exploration;
import org.z80check.proof.symbolic.Explorer;
import org.z80check.proof.symbolic.Hindrance;
import org.z80check.proof.symbolic.Unknowns;
import org.z80check.proof.terms.Answer;
import org.z80check.proof.terms.Support;
import org.z80check.proof.terms.Valuation;

/** Looks for a case that breaks each rule in each layout. Whatever it finds is replayed into the tally. */
public final class Prover {
    /** As a multiple of what one layout may take. */
    private static final int STEPS_IN_ALL_LAYOUTS = 8;

    private final Problem problem;
    private final Tally tally;
    private final Plan plan;
    private final Decider decider;
    private final Unknowns unknowns = new Unknowns();
    private final Explorer explorer;
    private final Runner runner;

    private @Nullable String gap;

    private Prover(Rig rig, Tally tally, Plan plan, Decider decider) {
        problem = rig.problem();
        this.tally = tally;
        this.plan = plan;
        this.decider = decider;
        explorer = new Explorer(unknowns, decider, plan.stop());
        runner = rig.runner();
        runner.machine().abandonLongCasesWhen(plan.stop()::isDue);
    }

    /** How to go about it. {@code usualIsExhausted} says that every input has already run in the usual layout. */
    public record Plan(Budget budget, int threads, Stop stop, boolean usualIsExhausted, Runnable heartbeat) {}

    public static Proof prove(Rig rig, Tally tally, Plan plan) {
        if (!Summary.canSee(rig.problem())) {
            return Proof.none("the prover cannot see into a model that has to be run, such as one written in Java");
        }
        try (Decider decider = new Decider(plan.budget(), plan.threads(), plan.stop())) {
            return new Prover(rig, tally, plan, decider).run();
        } catch (AbandonedCaseException e) {
            return Proof.none(Decider.STOPPED);
        }
    }

    /** A case that the problem admits, unless that is too hard to find. It is unusable input if there is none. */
    public static Optional<Case> admittedCase(Problem problem, Stop stop) {
        try (Decider decider = new Decider(Budget.SHORT, 1, stop)) {
            return admitted(problem, decider) instanceof Answer.Example example
                    ? Optional.of(new Unknowns().toCase(problem, problem.usual(), example.values()))
                    : Optional.empty();
        }
    }

    private static Answer admitted(Problem problem, Decider decider) {
        Answer answer = decider.solve(problem.usual().knowns().admits());
        if (answer instanceof Answer.Never) {
            throw problem.nothingAdmitted(true);
        }
        return answer;
    }

    private Proof run() {
        tally.costs()
                .ifPresent(costs -> Stream.of(costs.best(), costs.worst())
                        .forEach(extreme -> decider.offer(valuation(extreme.witness()))));
        if (admitted(problem, decider) instanceof Answer.Unknown unknown) {
            return Proof.none(unknown.reason());
        }
        Map<Harness, Exploration> explored = new LinkedHashMap<>();
        MutableList<Consulted> consulted = Lists.mutable.empty();
        int usualProbes = 0;

        long steps = plan.budget().steps() * STEPS_IN_ALL_LAYOUTS;
        for (Harness harness : problem.harnesses()
                .layouts()
                .asLazy()
                .flatCollect(layout ->
                        problem.harnesses().find(layout.key()).stream().toList())) {
            Summary summary = Summary.of(
                    problem,
                    harness,
                    explorer,
                    Math.min(steps / 2, plan.budget().steps()));
            steps -= summary.steps();
            // A loop that is no longer than in another layout has been seen to end.
            int harmlessProbes = gap == null ? usualProbes : 0;
            int[] probes = {0};
            consulted.add(new Consulted());
            Exploration exploration = explorer.explore(
                    harness.noting(consulted.getLast()),
                    summary.slots(),
                    Math.min(steps, plan.budget().steps()),
                    values -> ++probes[0] > harmlessProbes && timesOut(harness, values));
            usualProbes = Math.max(usualProbes, probes[0]);
            steps -= exploration.steps();
            summary.gap().or(exploration::gap).ifPresent(this::noteGap);
            if (plan.usualIsExhausted()
                    && explored.isEmpty()
                    && gap == null
                    && tally.failures().isEmpty()) {
                for (Expr when : exploration.violations().values()) {
                    trustEnumeration(harness.knowns().admits().and(when));
                }
            }
            explored.put(harness, exploration);
            exploration.violations().forEach((rule, when) -> refute(harness, rule, when, exploration.looseness()));
            plan.heartbeat().run();
            if (gap != null
                    && (tally.failures().isEmpty() || steps <= 0 || plan.stop().isDue())) {
                break;
            }
        }
        ImmutableList<Edge> edges =
                requireNonNull(explored.get(problem.usual())).trail().edges();
        if (gap != null || !tally.failures().isEmpty()) {
            return new Proof(
                    gap == null,
                    Objects.requireNonNullElse(gap, ""),
                    Optional.empty(),
                    edges,
                    0,
                    Lists.immutable.empty());
        }
        String method = decider.methods().isEmpty()
                ? "symbolic execution"
                : decider.methods().makeString(" and ");
        long unreachable = unreachableBoundaries();
        Wiring wiring = problem.usual().trial().wiring();
        // The longest wait for a screen that an interrupt has moved is too hard a question.
        boolean isMoved = wiring.phase().isPresent() && wiring.interludes().notEmpty();
        boolean isLoose = explored.values().stream()
                .anyMatch(each -> each.looseness().isPresent()
                        && unknowns.mentionsLoose(List.of(each.cycles(), each.stackDepth())));
        decider.keepAtMost(plan.budget().forCosts());
        Optional<Costs> costs = problem.model().isPresent() || isMoved || isLoose
                ? Optional.empty()
                : new ExactCosts(decider, this::replay, runner).of(explored);
        return new Proof(true, "by " + method, costs, edges, unreachable, consulted.toImmutable());
    }

    /** Running every input settles a condition only if no garbage enters it. */
    private void trustEnumeration(Expr condition) {
        if (new Support(List.of(condition)).variables().stream().noneMatch(unknowns::isGarbage)) {
            decider.assumeNever(condition);
        }
    }

    /** After each counterexample, it asks for one that is off some of its boundaries. */
    private void refute(Harness harness, RuleId rule, Expr when, Optional<String> looseness) {
        while (true) {
            Expr condition = harness.knowns().admits().and(when);
            for (Failures.Failure known : tally.failures().of(rule)) {
                condition = condition.and(liesOn(harness, known.boundaries()).not());
            }
            Answer answer = decider.solve(condition);
            if (answer instanceof Answer.Unknown unknown) {
                noteGap(unknown.reason() + ", on the rule for " + rule.subject()
                        + Hindrance.ofQuestion(when, unknowns));
            }
            if (!(answer instanceof Answer.Example example)) {
                return;
            }
            ImmutableList<Failures.Failure> before = tally.failures().of(rule);
            replay(harness, example.values());
            if (tally.failures().of(rule).equals(before)) {
                noteGap(looseness
                        .filter(reason -> unknowns.mentionsLoose(List.of(when)))
                        .orElse("a counterexample from the solver did not reproduce"));
                return;
            }
        }
    }

    private Expr liesOn(Harness harness, long boundaries) {
        long rest = boundaries & ~harness.layout().boundaries();
        Expr all = Expr.ONE;
        for (int i = 0; i < problem.boundaries().size(); i++) {
            if ((rest & Boundaries.declared(i)) != 0) {
                all = all.and(harness.knowns()
                        .specialise(problem.boundaries().get(i).holds())
                        .isTrue());
                rest &= ~Boundaries.declared(i);
            }
        }
        return rest == 0 ? all : Expr.ZERO;
    }

    private long unreachableBoundaries() {
        long unreachable = 0;
        Harness usual = problem.usual();
        for (int i = 0; i < problem.boundaries().size(); i++) {
            long boundary = Boundaries.declared(i);
            if ((tally.reached() & boundary) == 0) {
                Answer answer = decider.solve(usual.knowns().admits().and(liesOn(usual, boundary)));
                if (answer instanceof Answer.Example example) {
                    replay(usual, example.values());
                }
                unreachable |= answer instanceof Answer.Never ? boundary : 0;
            }
        }
        return unreachable;
    }

    private boolean timesOut(Harness harness, Valuation values) {
        replay(harness, values);
        return runner.ending() == Ending.TIMEOUT;
    }

    private Case replay(Harness harness, Valuation values) {
        Case found = unknowns.toCase(problem, harness, values);
        if (tally.run(runner, found).isEmpty()) {
            throw new IllegalStateException("the contract does not admit " + found);
        }
        return found;
    }

    private Valuation valuation(Case known) {
        Map<Variable, Long> values = new HashMap<>();
        problem.inputs()
                .forEachWithIndex(
                        (field, i) -> values.put(field.entry(), known.inputs().get(i)));
        return new Valuation(values, 0);
    }

    private void noteGap(String reason) {
        gap = gap == null ? reason : gap;
    }
}
