package org.z80check.spec.run;

import java.util.List;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.base.Suggestions;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.program.Image;
import org.z80check.emulator.program.Symbol;
import org.z80check.emulator.program.UnresolvedUse;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.binding.Harness;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Model;

/** Faults in the user's files that only show when a case runs. */
public final class Unusable {
    private static final int MOST_INPUTS_SHOWN = 16;

    private Unusable() {}

    public static InputException undefinedName(Binding binding, Harness harness, int address) {
        Image image = harness.addresses().image();
        ImmutableList<UnresolvedUse> uses =
                image.unresolved().select(each -> each.bytes().contains(address));
        UnresolvedUse use = uses.detectOptional(
                        each -> each.bank() == harness.trial().memory().initialBank(address))
                .orElse(uses.get(0));
        String near = Suggestions.didYouMean(
                use.name(), Lists.immutable.withAll(image.symbols().all()).collect(Symbol::name));
        String remedy = "Define it, or bind it in contract "
                + binding.contract().name() + " as a variable (--place NAME=" + use.name() + "), a constant or a stub.";
        return new InputException(use.location(), "`" + use.name() + "` is not defined", (near + " " + remedy).trim());
    }

    public static InputException nothingAdmitted(Contract contract, boolean certain) {
        ImmutableList<Model.Requirement> requirements = contract.model().requirements();
        Location where = requirements.isEmpty()
                ? contract.location()
                : requirements.get(0).location();
        return new InputException(
                where,
                (certain ? "no input meets" : "no input was found that meets") + " every `require`: "
                        + requirements.collect(Model.Requirement::text).makeString("; "),
                "A run that checks nothing cannot pass. Loosen a `require`, and mind table values that the program fixes.");
    }

    static InputException modelFault(Runner runner) {
        runner.harness().setupTables().requireInRange(runner.slots());
        Contract contract = runner.binding().contract();
        Model.Fault fault = contract.model()
                .faults()
                .detectOptional(each -> runner.evaluateOnReturn(each.happens()) != 0)
                .orElseThrow();
        Set<Variable> used = Walk.variables(List.of(fault.happens()));
        String inputs = contract.inputs()
                .select(field -> used.contains(field.entry()))
                .take(MOST_INPUTS_SHOWN)
                .collect(field -> field.name() + " = " + runner.evaluateOnReturn(field.entry()))
                .makeString(", ");
        return new InputException(
                fault.location(),
                "the model " + fault.problem() + (inputs.isEmpty() ? "" : " when " + inputs),
                "Rule such inputs out with `require`, or say what should happen for them.");
    }
}
