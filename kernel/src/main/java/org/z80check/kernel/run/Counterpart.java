package org.z80check.kernel.run;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.z80check.emulator.compile.Formula;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Machine;
import org.z80check.kernel.problem.ExternalModel;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.problem.InputField;
import org.z80check.kernel.problem.Problem;

/** A reference routine as a variant's model. It runs each case too, with the same inputs, layout and garbage. */
public final class Counterpart implements ExternalModel {
    /**
     * The reference's side of one layout.
     *
     * @param garbageKeys gives the variant's key for each of the reference's
     * @param moves turn those of the {@link #copies} that are pointers into the variant's pointers to the same things
     */
    public record Side(Harness harness, IntUnaryOperator garbageKeys, ImmutableList<Assignment> moves) {}

    /** The slot that gets what the reference has left in one of its own. */
    public record Copy(Variable own, Variable slot) {}

    private record Prepared(Side side, Formula moves) {}

    private final ImmutableList<Copy> inputs;
    private final Variable returns;
    private final Variable misbehaves;
    private final ImmutableList<Copy> copies;
    private final Function<Harness, Side> sideOf;
    private final Map<Harness, Prepared> sides = new ConcurrentHashMap<>();

    @SuppressWarnings("ThreadLocalUsage") // A runner belongs to one routine.
    private final ThreadLocal<Runner> runners;

    /** Inputs are matched by name. {@code firstSlot} is the first that the variant leaves free. */
    public Counterpart(
            Problem reference,
            ImmutableList<InputField> variantInputs,
            int firstSlot,
            ImmutableList<Variable> results,
            Function<Harness, Side> sideOf) {
        this.sideOf = sideOf;
        runners = ThreadLocal.withInitial(new Rig(reference)::runner);
        ImmutableMap<String, InputField> byName = variantInputs.groupByUniqueKey(InputField::name);
        inputs = reference
                .inputs()
                .collect(field -> new Copy(
                        field.entry(), requireNonNull(byName.get(field.name())).entry()));
        returns = Variable.inSlot("the reference returns", firstSlot, 0, 1);
        misbehaves = Variable.inSlot("the reference misbehaves", firstSlot + 1, 0, 1);
        copies = results.collectWithIndex((own, i) -> new Copy(
                own, Variable.inSlot("the reference's " + own.name(), firstSlot + 2 + i, own.min(), own.max())));
    }

    public Side in(Harness variants) {
        return prepared(variants).side();
    }

    /** Each of the reference's inputs, with the variant's. */
    public ImmutableList<Copy> inputs() {
        return inputs;
    }

    /** Whether the reference's problem admits the case, and the reference returns. */
    public Variable returns() {
        return returns;
    }

    /** Whether it admits the case, and the reference breaks any rule but those on results. */
    public Variable misbehaves() {
        return misbehaves;
    }

    public ImmutableList<Copy> copies() {
        return copies;
    }

    public int slotCount() {
        return misbehaves.slot() + 1 + copies.size();
    }

    /** It is as this thread's last case has left it. */
    public Runner runner() {
        return runners.get();
    }

    @Override
    public long fill(Harness harness, Machine machine) {
        Prepared prepared = prepared(harness);
        Runner runner = runner();
        long[] slots = machine.slots();
        inputs.each(
                input -> runner.slots()[input.own().slot()] = slots[input.slot().slot()]);
        runner.use(prepared.side().harness());
        runner.machine()
                .borrowGarbage(
                        key -> machine.garbage(prepared.side().garbageKeys().applyAsInt(key)));
        runner.machine().abandonLongCasesWhen(machine::isRunEnding);
        boolean admitted = runner.admits();
        slots[misbehaves.slot()] = admitted && !runner.run(0) ? 1 : 0;
        boolean returned = admitted && runner.ending() == Ending.RETURNED;
        slots[returns.slot()] = returned ? 1 : 0;
        copies.each(copy ->
                slots[copy.slot().slot()] = returned ? runner.slots()[copy.own().slot()] : 0);
        prepared.moves().evaluate(machine);
        return admitted ? runner.work() : 0;
    }

    private Prepared prepared(Harness variants) {
        return sides.computeIfAbsent(variants, sideOf.andThen(side -> new Prepared(side, new Formula(side.moves()))));
    }
}
