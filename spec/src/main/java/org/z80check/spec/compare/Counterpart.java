package org.z80check.spec.compare;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Machine;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.binding.ExternalModel;
import org.z80check.spec.binding.Harness;
import org.z80check.spec.contract.Field;
import org.z80check.spec.run.Runner;

/** A reference routine as a variant's model. It runs each case too, with the same inputs, layout and garbage. */
public final class Counterpart implements ExternalModel {
    /** The slot that gets what the reference has left in one of its own variables. */
    public record Copy(Variable own, Variable slot, Relocation.Target target) {}

    /** The reference's side of one layout. */
    public record Side(Harness harness, Relocation relocation) {}

    private final Binding binding;
    private final Binding variant;
    private final ImmutableList<Variable> ownInputs;
    private final ImmutableList<Variable> variantInputs;
    private final Variable returns;
    private final Variable misbehaves;
    private final MutableList<Copy> copies = Lists.mutable.empty();
    private final Map<Harness, Side> sides = new ConcurrentHashMap<>();

    @SuppressWarnings("ThreadLocalUsage") // A runner belongs to one routine.
    private final ThreadLocal<Runner> runners;

    /** Its slots follow those of the {@code variant}'s contract.  */
    Counterpart(
            Binding reference,
            Binding variant,
            ImmutableList<Variable> results,
            Function<Variable, Relocation.Target> targets) {
        binding = reference;
        this.variant = variant;
        runners = ThreadLocal.withInitial(() -> new Runner(reference));
        ImmutableMap<String, Field> byName = variant.contract().inputs().groupByUniqueKey(Field::name);
        ownInputs = reference.contract().inputs().collect(Field::entry);
        variantInputs = reference
                .contract()
                .inputs()
                .collect(field -> requireNonNull(byName.get(field.name())).entry());
        returns = Variable.inSlot("the reference returns", variant.contract().slotCount(), 0, 1);
        misbehaves = Variable.inSlot("the reference misbehaves", returns.slot() + 1, 0, 1);
        results.each(own -> copies.add(new Copy(
                own,
                Variable.inSlot("the reference's " + own.name(), slotCount(), own.min(), own.max()),
                targets.apply(own))));
    }

    public Binding binding() {
        return binding;
    }

    public Side in(Harness variants) {
        return sides.computeIfAbsent(variants, unused -> {
            Harness own = binding.find(variants.layout().key()).orElse(binding.usual());
            return new Side(own, new Relocation(binding, own, variant, variants));
        });
    }

    /** Gives each of the reference's inputs with the variant's of the same name. */
    public void forEachInput(BiConsumer<Variable, Variable> action) {
        ownInputs.forEachWithIndex((own, i) -> action.accept(own, variantInputs.get(i)));
    }

    /** Whether the reference's contract admits the case, and the reference returns. */
    public Variable returns() {
        return returns;
    }

    /** Whether it admits the case, and the reference breaks any rule but those on results. */
    public Variable misbehaves() {
        return misbehaves;
    }

    public ListIterable<Copy> copies() {
        return copies;
    }

    int slotCount() {
        return misbehaves.slot() + 1 + copies.size();
    }

    /** It is as this thread's last case has left it. */
    Runner runner() {
        return runners.get();
    }

    @Override
    public long fill(Harness harness, Machine machine) {
        Side side = in(harness);
        Runner runner = runner();
        long[] slots = machine.slots();
        forEachInput((own, variants) -> runner.slots()[own.slot()] = slots[variants.slot()]);
        runner.use(side.harness());
        runner.machine().borrowGarbage(key -> machine.garbage(side.relocation().garbageKey(key)));
        runner.machine().abandonLongCasesWhen(machine::isRunEnding);
        boolean admitted = runner.admits();
        slots[misbehaves.slot()] = admitted && !runner.run(0) ? 1 : 0;
        boolean returned = admitted && runner.ending() == Ending.RETURNED;
        slots[returns.slot()] = returned ? 1 : 0;
        for (Copy copy : copies) {
            long value = returned ? runner.slots()[copy.own().slot()] : 0;
            slots[copy.slot().slot()] = side.relocation().pointer(value, copy.target());
        }
        return admitted ? runner.work() : 0;
    }
}
