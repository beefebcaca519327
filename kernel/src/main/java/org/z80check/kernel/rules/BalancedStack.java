package org.z80check.kernel.rules;

import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.isa.Register;
import org.z80check.kernel.problem.Account;
import org.z80check.kernel.problem.Discrepancies;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.Judgement;
import org.z80check.kernel.problem.Linked;
import org.z80check.kernel.problem.Replayed;
import org.z80check.kernel.problem.Rule;
import org.z80check.kernel.problem.RuleId;

/** The routine returns with its return address and the arguments that it pops off the stack, and no more. */
public record BalancedStack(Linked linked) implements Rule.OnReturn {

    @Override
    public RuleId id() {
        return new RuleId(FindingKind.BAD_RETURN, "sp");
    }

    @Override
    public boolean standsAlone() {
        return true;
    }

    @Override
    public Expr broken(Judgement state) {
        return Register.SP
                .variable()
                .ne(Register.STACK_BASE.variable().add(rise()).and(0xFFFF));
    }

    @Override
    public Account explain(Replayed run) {
        long got = run.onReturn(Register.SP.variable());
        int sp = linked.sp() + rise();
        int off = (short) (got - sp);
        return new Account(
                "it returns with SP " + Math.abs(off) + (Math.abs(off) == 1 ? " byte too " : " bytes too ")
                        + (off < 0 ? "low" : "high"),
                run.atEnd(),
                Discrepancies.NONE.with("sp", sp, got));
    }

    private int rise() {
        return 2 + linked.pops();
    }
}
