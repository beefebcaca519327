package org.z80check.proof.symbolic;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.Stop;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Operator;
import org.z80check.emulator.ir.Range;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.Trial;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.problem.RuleId;
import org.z80check.proof.decide.Decider;
import org.z80check.proof.terms.Valuation;

/** Runs a harness's trial symbolically. */
public final class Explorer {
    private static final Variable CYCLES = Variable.free("cycles", 0, Range.LIMIT);
    private static final Variable BROKEN = Variable.free("broken", 0, 1);

    private final Unknowns unknowns;
    private final Decider decider;
    private final Stop stop;

    /** What one layout has shown of a loop serves the others. */
    private final Map<Integer, ImmutableList<PairStep>> staggered = new HashMap<>();

    public Explorer(Unknowns unknowns, Decider decider, Stop stop) {
        this.unknowns = unknowns;
        this.decider = decider;
        this.stop = stop;
    }

    public Unknowns unknowns() {
        return unknowns;
    }

    /** Runs a harness's one call until each path ends. One that returns to the harness's own address is a gap. */
    public OpenRun explore(Harness harness, Opening opening, long steps) {
        Trial trial = harness.trial();
        Paths paths = new Paths(decider, Expr.ONE);
        OpenMemory open = new OpenMemory(opening, trial.memory(), unknowns, Lists.mutable.empty());
        Executor executor = new Executor(
                new SymbolicBus.World(harness, unknowns, paths, open), slot -> slot, values -> false, steps, stop);
        State state = new State();
        executor.compute(state, ((Trial.Compute) trial.stages().get(0)).tape(), Machine.HARNESS);
        if (executor.call(state, (Trial.Call) trial.stages().get(1)).notEmpty()) {
            paths.abandonAll("it jumps into its own stack");
        }
        return new OpenRun(
                executor.finishes(),
                open.touches().toImmutable(),
                Expr.any(List.copyOf(paths.violations().values())),
                paths.gap(),
                steps - executor.stepsLeft());
    }

    /** {@code model} has what an external model leaves in its slots. {@code timesOut} runs a case for real. */
    public Exploration explore(Harness harness, Map<Variable, Expr> model, long steps, Predicate<Valuation> timesOut) {
        Attempt first = attempt(harness, model, steps, timesOut, true);
        Exploration quick = first.exploration();
        if (!first.hasSkippedRounds()
                || (quick.gap().isEmpty() && quick.looseness().isEmpty())) {
            return quick;
        }
        // Induction forgets flags and R. Where they turn out to matter, following every round may still do.
        Exploration slow = exploreEveryRound(harness, model, steps - quick.steps(), timesOut);
        return (slow.gap().isEmpty() ? slow : quick).withSteps(quick.steps() + slow.steps());
    }

    /** The same with no induction, so that it mentions only what a case gives. */
    public Exploration exploreEveryRound(
            Harness harness, Map<Variable, Expr> model, long steps, Predicate<Valuation> timesOut) {
        return attempt(harness, model, steps, timesOut, false).exploration();
    }

    private record Attempt(Exploration exploration, boolean hasSkippedRounds) {}

    private Attempt attempt(
            Harness harness,
            Map<Variable, Expr> model,
            long steps,
            Predicate<Valuation> timesOut,
            boolean byInduction) {
        Trial trial = harness.trial();
        Paths paths = new Paths(decider, harness.knowns().admits());
        SymbolicBus.World world = new SymbolicBus.World(harness, unknowns, paths, null);
        Substitution pinned = pinned(harness.knowns().admits());
        Executor executor = new Executor(
                world,
                slot -> model.getOrDefault(slot, pinned.apply(harness.knowns().value(slot))),
                timesOut,
                steps,
                stop);
        if (trial.wiring().isEmpty()) {
            executor.allowStaggering(new Staggering(staggered, world));
        }
        if (byInduction) {
            executor.allowInduction();
        }
        MutableList<State> states;
        try {
            states = upToTheReturn(trial, executor);
        } catch (Staggering.Found e) {
            return attempt(harness, model, executor.stepsLeft(), timesOut, byInduction);
        }
        Block observation = harness.observation();
        Block judgement = new Block(
                observation.accesses(), harness.judged().collect(each -> new Assignment(BROKEN, each.when())));
        Map<Variable, Expr> onReturn = new HashMap<>();
        for (State state : states) {
            Expr here = state.guard.holds();
            trial.wiring()
                    .unmodelled()
                    .each(each -> Optional.ofNullable(state.slot(each.flag().slot()))
                            .ifPresent(used -> paths.abandon(here.and(used), each.what())));
            executor.evaluate(state, judgement, Machine.HARNESS)
                    .forEachWithIndex(
                            (broken, i) -> paths.violate(harness.judged().get(i).given(here.and(broken.value()))));
            executor.evaluate(state, observation, Machine.HARNESS)
                    .newWith(new Assignment(CYCLES, state.cycles()))
                    .newWith(new Assignment(Register.EFFECTS.variable(), state.get(Register.EFFECTS)))
                    .newWith(new Assignment(Register.STACK_DEPTH.variable(), state.get(Register.STACK_DEPTH)))
                    .each(each ->
                            onReturn.merge(each.target(), each.value(), (others, own) -> here.select(own, others)));
        }
        Expr cycles = Objects.requireNonNullElse(onReturn.remove(CYCLES), Expr.ZERO);
        Expr depth = Objects.requireNonNullElse(onReturn.remove(Register.STACK_DEPTH.variable()), Expr.ZERO);
        Expr returns = Expr.any(states.collect(state -> state.guard.holds()));
        long spent = steps - executor.stepsLeft();
        Map<RuleId, Expr> violations = paths.violations();
        Optional<String> looseness = paths.looseness()
                .filter(reason -> unknowns.mentionsLoose(Lists.mutable
                        .of(returns, cycles, depth)
                        .withAll(violations.values())
                        .withAll(onReturn.values())));
        return new Attempt(
                new Exploration(
                        violations, returns, onReturn, cycles, depth, executor.trail(), paths.gap(), looseness, spent),
                executor.hasSkippedRounds());
    }

    private static MutableList<State> upToTheReturn(Trial trial, Executor executor) {
        MutableList<State> states = Lists.mutable.of(new State());
        for (Trial.Stage stage : trial.stages().take(trial.stages().size() - 1)) {
            if (stage instanceof Trial.Compute compute) {
                states = states.flatCollect(state -> executor.prepare(state, compute.tape()));
            } else if (stage instanceof Trial.Call call) {
                states = states.flatCollect(state -> executor.call(state, call));
            }
        }
        return states;
    }

    /** Puts in the number that a {@code require} gives an input, as it does a pointer in a table. */
    private static Substitution pinned(Expr admits) {
        Substitution pinned = new Substitution();
        for (Expr each : Walk.conjuncts(admits)) {
            if (each instanceof Operation test
                    && test.operator() == Operator.EQ
                    && test.operand(0) instanceof Variable
                    && test.operand(1).isConstant()) {
                pinned.replace(test.operand(0), test.operand(1));
            }
        }
        return pinned;
    }
}
