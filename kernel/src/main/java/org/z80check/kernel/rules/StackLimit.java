package org.z80check.kernel.rules;

import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.isa.Register;
import org.z80check.kernel.problem.Account;
import org.z80check.kernel.problem.Culprit;
import org.z80check.kernel.problem.Discrepancies;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.Judgement;
import org.z80check.kernel.problem.Replayed;
import org.z80check.kernel.problem.Rule;
import org.z80check.kernel.problem.RuleId;

/** SP goes no further than so many bytes below its value on entry. */
public record StackLimit(int limit) implements Rule.OnReturn {
    public static final RuleId ID = new RuleId(FindingKind.OVER_BUDGET, "stack");

    @Override
    public RuleId id() {
        return ID;
    }

    @Override
    public Expr broken(Judgement state) {
        return Expr.of(limit).lt(Register.STACK_DEPTH.variable());
    }

    @Override
    public Account explain(Replayed run) {
        return account(run.onReturn(Register.STACK_DEPTH.variable()), run.atDeepestStack());
    }

    Account account(long used, Culprit culprit) {
        return new Account(
                "it takes " + used + " bytes of stack, and the limit is " + limit,
                culprit,
                Discrepancies.NONE.with(ID.subject(), limit, used));
    }
}
