package org.z80check.api.internal.compare;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.machine.Ending;
import org.z80check.proof.Summary;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.binding.ExternalModel;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Field;
import org.z80check.spec.run.Runner;

/** Runs a reference routine for each case, where it is too long to follow symbolically. Its garbage is zeros. */
final class RunReference implements ExternalModel {
    private final ThreadLocal<Runner> runners;
    private final ImmutableList<Field> ownInputs;
    private final ImmutableIntList inputSlots;
    private final Variable returns;
    private final Map<Variable, Expr> exits = new LinkedHashMap<>();

    /** It puts the results in new slots, after those of the {@code variant}'s contract. */
    @SuppressWarnings("ThreadLocalUsage") // A runner belongs to one routine.
    RunReference(Binding reference, Contract variant) {
        runners = ThreadLocal.withInitial(() -> new Runner(reference));
        ownInputs = reference.contract().inputs();
        ImmutableMap<String, Field> byName = variant.inputs().groupByUniqueKey(Field::name);
        inputSlots = ownInputs.collectInt(
                field -> requireNonNull(byName.get(field.name())).entry().slot());
        returns = Variable.inSlot("the reference returns", variant.slotCount(), 0, 1);
        for (Field field : Reference.results(reference.contract())) {
            exits.put(
                    field.exit(),
                    Variable.inSlot(
                            "the reference's " + field.name(),
                            slotCount(),
                            field.exit().min(),
                            field.exit().max()));
        }
    }

    Summary summary() {
        return new Summary(returns, exits);
    }

    int slotCount() {
        return returns.slot() + 1 + exits.size();
    }

    @Override
    public void fill(long[] slots) {
        Runner runner = runners.get();
        ownInputs.forEachWithIndex((field, i) -> runner.slots()[field.entry().slot()] = slots[inputSlots.get(i)]);
        runner.use(runner.binding().usual());
        boolean admitted = runner.admits();
        if (admitted) {
            runner.run(0);
        }
        slots[returns.slot()] = admitted && runner.ending() == Ending.RETURNED ? 1 : 0;
        exits.forEach((exit, copy) -> slots[((Variable) copy).slot()] = runner.slots()[exit.slot()]);
    }
}
