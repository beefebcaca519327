package org.z80check.spec.binding;

import java.util.List;
import java.util.Set;
import org.z80check.base.InputException;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.Judgement;
import org.z80check.kernel.problem.LastCase;
import org.z80check.kernel.problem.Rule;
import org.z80check.kernel.problem.RuleId;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Model;

/** The model itself does not go wrong, and neither do the tables that the set-up routine fills for it. */
record SoundModel(Contract contract, SetupTables tables) implements Rule.OnReturn, Rule.Refusing {
    private static final int MOST_INPUTS_SHOWN = 16;

    @Override
    public RuleId id() {
        return new RuleId(FindingKind.BAD_RETURN, "the model");
    }

    @Override
    public Expr broken(Judgement state) {
        return Expr.any(contract.model()
                .faults()
                .collect(fault -> state.of(fault.happens()).isTrue())
                .newWith(tables.anyOutOfRange())
                .reject(fault -> fault.is(0))
                .castToList());
    }

    @Override
    public InputException refusal(LastCase run) {
        tables.requireInRange(run.machine().slots());
        Model.Fault fault = contract.model()
                .faults()
                .detectOptional(each -> run.onReturn(each.happens()) != 0)
                .orElseThrow();
        Set<Variable> used = Walk.variables(List.of(fault.happens()));
        String inputs = contract.inputs()
                .select(field -> used.contains(field.entry()))
                .take(MOST_INPUTS_SHOWN)
                .collect(field -> field.name() + " = " + run.onReturn(field.entry()))
                .makeString(", ");
        return fault.location()
                .error(
                        "the model " + fault.problem() + (inputs.isEmpty() ? "" : " when " + inputs),
                        "Rule such inputs out with `require`, or say what should happen for them.");
    }
}
