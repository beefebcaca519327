package org.z80check.kernel.diagnosis;

import java.util.Comparator;
import java.util.Optional;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.LongList;
import org.jspecify.annotations.Nullable;
import org.z80check.base.Stop;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.Observer;
import org.z80check.emulator.machine.Trip;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.Culprit;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.problem.ListingLine;
import org.z80check.kernel.problem.NamedValue;
import org.z80check.kernel.problem.Replayed;
import org.z80check.kernel.problem.RuleId;
import org.z80check.kernel.problem.Storage;
import org.z80check.kernel.run.Outcome;
import org.z80check.kernel.run.Runner;

/** Picks the instruction to look at. */
record Blame(Runner runner, Case witness, RuleId rule, ImmutableList<Trip> trips, History history, Stop stop)
        implements Replayed {
    @Override
    public Harness harness() {
        return runner.harness();
    }

    @Override
    public Machine machine() {
        return runner.machine();
    }

    @Override
    public long onReturn(Expr expr) {
        return runner.onReturn(expr);
    }

    @Override
    public int onEntry(Storage.Cell cell) {
        return history.overwritten(cell).orElseGet(() -> machine().load(cell.address()));
    }

    @Override
    public Culprit at(Trip trip) {
        return at(history.stepOf(trip), "");
    }

    @Override
    public Culprit atEnd() {
        return at(history.last(), "");
    }

    @Override
    public Culprit atRaising(Variable flag) {
        return at(history.raising(flag).call(), "");
    }

    @Override
    public long whenRaised(Variable flag, Expr expr) {
        LongList registers = history.raising(flag).registers();
        return onReturn(new Substitution(each -> Register.isOne(each) ? Expr.of(registers.get(each.slot())) : each)
                .apply(expr));
    }

    @Override
    public Culprit atLastLoop() {
        return at(history.lastLoop(), "still looping");
    }

    @Override
    public Culprit atDeepestStack() {
        return at(history.deepest(), "");
    }

    @Override
    public Culprit atLastWrite(ListIterable<Storage> storage) {
        return storage.toList().stream()
                .flatMap(each -> history.lastWrite(each).stream())
                .max(Comparator.comparingLong(History.Step::index))
                .map(step -> at(step, "the last write to it"))
                .orElseGet(() -> at(history.last(), storage.isEmpty() ? "" : "returns without having written it"));
    }

    /** The last branch that gives the right result when it goes the other way, unless it does so by chance. Otherwise, the last write to the wrong bytes. */
    @Override
    public Culprit atCause(ListIterable<Storage> wrong, ImmutableList<Variable> results) {
        Culprit lastWrite = atLastWrite(wrong);
        boolean written = wrong.anySatisfy(each -> history.lastWrite(each).isPresent());
        Experiments flips = new Experiments(runner, history, stop);
        Experiments nearby = new Experiments(runner, history, stop);
        Neighbours neighbours =
                new Neighbours(runner, witness, history, results, new Experiments(runner, history, stop));
        for (History.Branch branch : history.branches()) {

            if (withOtherArm(flips, witness, branch).filter(this::passes).isPresent()
                    && !(written && curesByChance(nearby, branch, neighbours))) {
                return at(branch.step(), (branch.taken() ? "taken" : "not taken") + cause(branch.test()));
            }
        }
        return lastWrite;
    }

    private Culprit at(History.Step step, String remark) {
        return new Culprit(line(step), step.index(), remark);
    }

    /** The path does not settle the result, and the other arm is wrong for a case that gives the branch the same test. */
    private boolean curesByChance(Experiments experiments, History.Branch branch, Neighbours neighbours) {
        return neighbours.resultVaries()
                && neighbours
                        .withSameTest(branch)
                        .anySatisfy(other -> withOtherArm(experiments, other, branch)
                                .filter(outcome -> !passes(outcome))
                                .isPresent());
    }

    private String cause(History.@Nullable Reading test) {
        if (test == null) {
            return "";
        }
        MutableList<String> values = test.registers().collect(NamedValue::text).toList();
        test.memory()
                .keySet()
                .toSortedList()
                .each(address -> values.add(runner.harness().listing().name(address) + " = "
                        + test.memory().get(address)));
        return " after " + line(test.step()).text() + (values.isEmpty() ? "" : " with " + values.makeString(", "));
    }

    private ListingLine line(History.Step step) {
        return runner.harness().listing().line(step.address(), step.bank());
    }

    private static Optional<Outcome> withOtherArm(Experiments experiments, Case given, History.Branch branch) {
        return experiments.run(given, branch.step().index(), Observer.NONE);
    }

    private boolean passes(Outcome outcome) {
        return outcome.broken().noneSatisfy(broken -> broken.equals(rule) || broken.kind() == FindingKind.BAD_RETURN);
    }
}
