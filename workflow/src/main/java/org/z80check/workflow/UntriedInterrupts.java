package org.z80check.workflow;

import java.util.Optional;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.z80check.base.InputException;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.machine.AbandonedCaseException;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.Observer;
import org.z80check.fuzz.Dice;
import org.z80check.fuzz.Sampler;
import org.z80check.kernel.diagnosis.Diagnosis;
import org.z80check.kernel.hardware.Interrupts;
import org.z80check.kernel.hardware.Screen;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.Listing;
import org.z80check.kernel.problem.ListingLine;
import org.z80check.kernel.problem.RuleId;
import org.z80check.kernel.result.Coverage;
import org.z80check.kernel.run.Counterpart;
import org.z80check.kernel.run.Rig;
import org.z80check.kernel.run.Runner;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Machinery;
import org.z80check.spec.result.Remarks;

/** Warns if an interrupt would break a routine whose contract says nothing of them. It is a short search, and no proof. */
final class UntriedInterrupts {
    private static final int MOST_CASES = 12;
    private static final int RUNS_TRIED = 3;
    private static final long MOST_INSTRUCTIONS = 300_000;

    private UntriedInterrupts() {}

    static Remarks of(Binding binding, Sampler sampler, Coverage coverage) {
        Machinery machinery = binding.contract().machinery();
        if (machinery.interrupts().isPresent()
                || binding.problem()
                        .model()
                        .filter(Counterpart.class::isInstance)
                        .isPresent()) {
            return Remarks.NONE;
        }
        boolean stated = machinery.handler().isPresent() || machinery.atomic().notEmpty();
        boolean exposed = stated
                || machinery
                        .video()
                        .filter(video -> video.value() == Screen.Start.ANY)
                        .isPresent()
                || coverage.instructions().anySatisfy(each -> isExposed(sampler, each.line()));
        Optional<String> fault = exposed ? search(binding, sampler) : Optional.empty();
        if (fault.isPresent()) {
            return Remarks.NONE.warning("The verdict holds only while no interrupt comes: " + fault.get()
                    + ". Add `interrupts any` to the contract, or `interrupts off` if none can come.");
        }
        return stated
                ? Remarks.NONE.warning(
                        "The contract has no `interrupts`, so its `handler` and `atomic` were not checked.")
                : Remarks.NONE;
    }

    /** With a handler that keeps every register, only these instructions can tell that it ran. */
    private static boolean isExposed(Sampler sampler, ListingLine line) {
        Listing listing = sampler.problem().usual().listing();
        Form form =
                sampler.problem().program().cpu().decode(at -> listing.programByte(at, line.bank()), line.address());
        return Interrupts.readsIff(form)
                || form.operands().anySatisfy(operand -> operand.text().startsWith("sp"));
    }

    private static Optional<String> search(Binding binding, Sampler sampler) {
        Contract contract = binding.contract();
        Runner drawn = sampler.newRunner();
        Dice dice = new Dice(0, 0);
        try {
            Binding interrupted = new Binding(
                    contract.withMachinery(contract.machinery().withInterrupts(Interrupts.OnEntry.ON)),
                    binding.program(),
                    binding.problem().model());
            Runner runner = new Rig(interrupted.problem()).impatientRunner();
            Moments moments = new Moments(runner.machine());
            for (int i = 0; i < MOST_CASES && sampler.draw(drawn, dice, i % 2 == 0); i++) {
                Case given = drawn.capture(dice.garbageSeed());
                for (int moment : moments.untried(runner, given).toArray()) {
                    Case tried = given.withGarbage(given.seed(), Interrupts.after(moment));
                    Optional<RuleId> broken = runner.observe(tried, moments.counter(), null)
                            .flatMap(outcome -> outcome.broken().getFirstOptional());
                    if (broken.isPresent()) {
                        return Optional.of(new Diagnosis(runner, tried, broken.get())
                                .finding()
                                .summary());
                    }
                }
            }
        } catch (AbandonedCaseException | InputException e) {
            // The work has run out, or the handler needs what the program lacks.
        }
        return Optional.empty();
    }

    /** Finds the first few runs of each instruction, and counts the work. */
    private static final class Moments {
        private final Machine machine;
        private final MutableIntIntMap runs = IntIntMaps.mutable.empty();
        private long spent;

        Moments(Machine machine) {
            this.machine = machine;
        }

        IntList untried(Runner runner, Case given) {
            MutableIntList moments = IntLists.mutable.empty();
            runner.observe(
                    given.withGarbage(given.seed(), Interrupts.after(0)),
                    new Observer() {
                        private int count;

                        @Override
                        public void executed(int address, boolean taken, int next) {
                            spend();
                            count += machine.isInRoutine() && !machine.isInHandler() ? 1 : 0;
                            if (count > 0 && runs.addToValue(address, 1) <= RUNS_TRIED) {
                                moments.add(count);
                            }
                        }
                    },
                    null);
            return moments;
        }

        Observer counter() {
            return new Observer() {
                @Override
                public void executed(int address, boolean taken, int next) {
                    spend();
                }
            };
        }

        private void spend() {
            if (++spent > MOST_INSTRUCTIONS) {
                throw new AbandonedCaseException();
            }
        }
    }
}
