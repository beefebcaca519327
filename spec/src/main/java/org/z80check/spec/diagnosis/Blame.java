package org.z80check.spec.diagnosis;

import java.util.Comparator;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Observer;
import org.z80check.emulator.text.InputException;
import org.z80check.spec.binding.Check;
import org.z80check.spec.binding.Kind;
import org.z80check.spec.binding.Spot;
import org.z80check.spec.binding.Storage;
import org.z80check.spec.result.Finding;
import org.z80check.spec.run.Case;
import org.z80check.spec.run.Runner;

/** Picks the instruction to look at. */
final class Blame {
    /** Each experiment interprets the whole case again. */
    static final long MOST_STEPS_OF_EXPERIMENT = 300_000;

    private final Runner runner;
    private final Case witness;
    private final Check check;
    private final History history;

    Blame(Runner runner, Case witness, Check check, History history) {
        this.runner = runner;
        this.witness = witness;
        this.check = check;
        this.history = history;
    }

    Finding.Culprit at(History.Step step, String remark) {
        return new Finding.Culprit(spot(step), step.index(), remark);
    }

    Finding.Culprit lastWrite(ListIterable<Storage> storage) {
        return storage.toList().stream()
                .flatMap(each -> history.lastWrite(each).stream())
                .max(Comparator.comparingLong(History.Step::index))
                .map(step -> at(step, "the last write to it"))
                .orElseGet(() -> at(history.last(), storage.isEmpty() ? "" : "returns without having written it"));
    }

    /**
     * The last branch that gives the right result when it goes the other way, unless it does so by chance. Otherwise,
     * the last write to the wrong bytes. It runs other cases, which change the {@code results} in the runner's slots.
     */
    Finding.Culprit wrongResult(ListIterable<Storage> wrong, ImmutableList<Variable> results) {
        Finding.Culprit lastWrite = lastWrite(wrong);
        boolean written = wrong.anySatisfy(each -> history.lastWrite(each).isPresent());
        Neighbours neighbours = new Neighbours(runner, witness, history, results);
        long work = 0;
        for (History.Branch branch : history.branches()) {
            work += history.last().index();
            if (work > MOST_STEPS_OF_EXPERIMENT) {
                break;
            }
            boolean computedLater = written && lastWrite.step() > branch.step().index();
            if (passesWithOtherArm(witness, branch) && !(computedLater && curesByChance(branch, neighbours))) {
                return at(branch.step(), (branch.taken() ? "taken" : "not taken") + cause(branch.test()));
            }
        }
        return lastWrite;
    }

    /** The path does not settle the result, and the other arm is wrong for a case that gives the branch the same test. */
    private boolean curesByChance(History.Branch branch, Neighbours neighbours) {
        return neighbours.resultVaries() && neighbours.withSameTest(branch).anySatisfy(other -> !passesWithOtherArm(other, branch));
    }

    private String cause(History.@Nullable Reading test) {
        if (test == null) {
            return "";
        }
        MutableList<String> values = test.registers()
                .collect(each -> each.name() + " = " + each.value())
                .toList();
        test.memory()
                .keySet()
                .toSortedList()
                .each(address -> values.add(runner.harness().listing().name(address) + " = "
                        + test.memory().get(address)));
        return " after " + spot(test.step()).text() + (values.isEmpty() ? "" : " with " + values.makeString(", "));
    }

    private Spot spot(History.Step step) {
        return runner.harness().listing().spot(step.address(), step.bank());
    }

    private boolean passesWithOtherArm(Case given, History.Branch branch) {
        try {
            return runner.observe(given, new Experiment(history, Observer.NONE, branch.step().index()), null)
                    .orElseThrow()
                    .broken()
                    .noneSatisfy(broken -> broken.equals(check)
                            || broken.kind() == Kind.BAD_RETURN
                            || runner.ending() != Ending.RETURNED);
        } catch (Experiment.TooLong | InputException e) {
            // The other arm leads nowhere useful, which no real case need do.
            return false;
        }
    }
}
