package org.z80check.spec.contract;

import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.Location;
import org.z80check.emulator.isa.Register;

/**
 * What a routine must do. Expressions are over the entry, exit and address variables of the declarations, which have
 * the slots from {@link Register#SLOTS} up to {@code slotCount}.
 */
public record Contract(
        String name,
        String description,
        Location location,
        ImmutableList<Option> options,
        Convention convention,
        ImmutableList<Declaration> declarations,
        Model model,
        Environment environment,
        Machinery machinery,
        Limits limits,
        int slotCount) {

    public ImmutableList<Field> fields() {
        return declarations.flatCollect(Declaration::fields);
    }

    /** The fields of inputs and tables, in declaration order. A case has a value for each. */
    public ImmutableList<Field> inputs() {
        return declarations.select(each -> each.role().hasEntryValue()).flatCollect(Declaration::fields);
    }

    public ImmutableList<Field> outputs() {
        return declarations.select(each -> each.role() == Role.OUTPUT).flatCollect(Declaration::fields);
    }

    /** If not, a routine that does nothing keeps it. */
    public boolean statesResult() {
        return model.expectations().anySatisfy(each -> !each.holds().isConstant())
                || environment.stubs().anySatisfy(stub -> stub.expects().notEmpty());
    }

    public Contract withModel(Model other, int slots) {
        return new Contract(
                name,
                description,
                location,
                options,
                convention,
                declarations,
                other,
                environment,
                machinery,
                limits,
                slots);
    }

    public Contract withLimits(Limits other) {
        return new Contract(
                name,
                description,
                location,
                options,
                convention,
                declarations,
                model,
                environment,
                machinery,
                other,
                slotCount);
    }

    public Contract withMachinery(Machinery other) {
        return new Contract(
                name,
                description,
                location,
                options,
                convention,
                declarations,
                model,
                environment,
                other,
                limits,
                slotCount);
    }
}
