package org.z80check.kernel.rules;

import java.util.Set;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.machine.Event;
import org.z80check.emulator.machine.Monitor;
import org.z80check.emulator.machine.Trip;
import org.z80check.kernel.problem.Account;
import org.z80check.kernel.problem.Discrepancies;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.Listing;
import org.z80check.kernel.problem.Replayed;
import org.z80check.kernel.problem.Rule;
import org.z80check.kernel.problem.RuleId;

/** The routine returns within so many T-states. */
public final class CycleLimit extends Rule.Watching {
    private final long limit;

    public CycleLimit(long limit) {
        super(
                FindingKind.OVER_BUDGET,
                Monitor.of(Set.of(Event.RETURN), Expr.of(limit).lt(Monitor.CYCLES)));
        this.limit = limit;
    }

    @Override
    public RuleId id(Trip trip, Listing listing) {
        return new RuleId(FindingKind.OVER_BUDGET, "cycles");
    }

    @Override
    public Account explain(Replayed run) {
        long used = run.machine().cycles();
        return new Account(
                "it takes " + used + " T-states, and the limit is " + limit,
                run.atEnd(),
                Discrepancies.NONE.with("cycles", limit, used));
    }
}
