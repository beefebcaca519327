package org.z80check.proof.symbolic;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.Stop;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Range;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.Trial;
import org.z80check.proof.decide.Decider;
import org.z80check.proof.decide.Valuation;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.binding.ContractRules;
import org.z80check.spec.binding.FindingKind;
import org.z80check.spec.binding.Harness;
import org.z80check.spec.binding.RuleId;
import org.z80check.spec.contract.Field;
import org.z80check.spec.run.Runner;

/** Runs a harness's trial symbolically. */
public final class Explorer {
    private static final Variable CYCLES = Variable.free("cycles", 0, Range.LIMIT);

    private final Unknowns unknowns;
    private final Decider decider;
    private final Stop stop;

    public Explorer(Unknowns unknowns, Decider decider, Stop stop) {
        this.unknowns = unknowns;
        this.decider = decider;
        this.stop = stop;
    }

    public Unknowns unknowns() {
        return unknowns;
    }

    /** {@code model} has what an external model leaves in its slots. {@code timesOut} runs a case for real. */
    public Exploration explore(
            Binding binding, Harness harness, Map<Variable, Expr> model, long steps, Predicate<Valuation> timesOut) {
        Trial trial = harness.trial();
        Paths paths = new Paths(decider, harness.admits());
        SymbolicBus.World world = new SymbolicBus.World(
                trial.memory(),
                unknowns,
                paths,
                stray -> Runner.check(harness, stray),
                address -> harness.listing().line(address).cite());
        Executor executor = new Executor(
                trial, world, slot -> model.getOrDefault(slot, harness.specialise(slot)), timesOut, steps, stop);
        MutableList<State> states = Lists.mutable.of(new State());
        for (Trial.Stage stage : trial.stages().take(trial.stages().size() - 1)) {
            if (stage instanceof Trial.Compute compute) {
                states.each(state -> executor.compute(state, compute.block(), Machine.UNCHECKED));
            } else if (stage instanceof Trial.Call call) {
                states = states.flatCollect(state -> executor.call(state, call));
            }
        }
        Map<Variable, Expr> onReturn = new HashMap<>();
        Set<Variable> exits = binding.contract().fields().collect(Field::exit).toSet();
        for (State state : states) {
            Expr here = state.guard.holds();
            executor.evaluate(state, harness.judgement(), Machine.UNCHECKED)
                    .forEachWithIndex(
                            (broken, i) -> paths.violate(harness.checks().get(i), here.and(broken.value())));
            binding.contract()
                    .limits()
                    .cycles()
                    .ifPresent(limit -> paths.violate(
                            ContractRules.CYCLE_LIMIT, here.and(Expr.of(limit).lt(state.cycles()))));
            Block judge = ((Trial.Compute) trial.stages().getLastOptional().orElseThrow()).block();
            executor.evaluate(
                            state,
                            new Block(
                                    judge.accesses(),
                                    judge.assignments().select(each -> exits.contains(each.target()))),
                            Machine.UNCHECKED)
                    .newWith(new Assignment(CYCLES, state.cycles()))
                    .newWith(new Assignment(Register.EFFECTS.variable(), state.get(Register.EFFECTS)))
                    .newWith(new Assignment(Register.STACK_DEPTH.variable(), state.get(Register.STACK_DEPTH)))
                    .each(each ->
                            onReturn.merge(each.target(), each.value(), (others, own) -> here.select(own, others)));
        }
        Expr cycles = Objects.requireNonNullElse(onReturn.remove(CYCLES), Expr.ZERO);
        Expr depth = Objects.requireNonNullElse(onReturn.remove(Register.STACK_DEPTH.variable()), Expr.ZERO);
        return new Exploration(
                alone(paths.violations()),
                Expr.any(states.collect(state -> state.guard.holds())),
                onReturn,
                cycles,
                depth,
                executor.edges(),
                paths.gap(),
                steps - executor.stepsLeft());
    }

    /** A case that does not return properly breaks that rule alone. An undefined name ends it sooner still. */
    private static Map<RuleId, Expr> alone(Map<RuleId, Expr> violations) {
        Predicate<RuleId> fatal = rule -> rule.kind() == FindingKind.BAD_RETURN
                || rule.kind() == FindingKind.TIMEOUT
                || rule.kind() == FindingKind.ILLEGAL_INSTRUCTION;
        Map<RuleId, Expr> ordered = new LinkedHashMap<>();
        Stream.of(SymbolicBus.UNDEFINED_NAME, ContractRules.MODEL_FAULT)
                .filter(violations::containsKey)
                .forEach(rule -> ordered.put(rule, requireNonNull(violations.get(rule))));
        violations.forEach((rule, when) -> {
            if (fatal.test(rule)) {
                ordered.putIfAbsent(rule, when);
            }
        });
        Expr returns = Expr.any(List.copyOf(ordered.values())).not();
        violations.forEach((rule, when) -> ordered.putIfAbsent(rule, when.and(returns)));
        return ordered;
    }
}
