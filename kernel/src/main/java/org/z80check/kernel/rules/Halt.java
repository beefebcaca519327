package org.z80check.kernel.rules;

import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Event;
import org.z80check.emulator.machine.Monitor;
import org.z80check.emulator.machine.Trip;
import org.z80check.kernel.problem.Account;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.Listing;
import org.z80check.kernel.problem.Replayed;
import org.z80check.kernel.problem.Rule;
import org.z80check.kernel.problem.RuleId;

/** No interrupt comes, so a call that halts never returns. */
public record Halt() implements Rule.Watching {
    private static final Monitor MONITOR = Monitor.ending(Ending.HALTED, Event.HALT, Expr.ONE);

    @Override
    public Monitor monitor() {
        return MONITOR;
    }

    @Override
    public RuleId id(Trip trip, Listing listing) {
        return RuleId.ofRoutine(FindingKind.TIMEOUT);
    }

    @Override
    public Account explain(Replayed run) {
        return new Account("it halts, and no interrupt will wake it", run.atEnd());
    }
}
