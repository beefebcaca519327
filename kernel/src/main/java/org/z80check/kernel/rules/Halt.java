package org.z80check.kernel.rules;

import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Event;
import org.z80check.emulator.machine.Monitor;
import org.z80check.kernel.problem.Account;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.Replayed;
import org.z80check.kernel.problem.Rule;

/** No interrupt comes, so a call that halts never returns. */
final class Halt extends Rule.Watching {
    Halt() {
        super(FindingKind.TIMEOUT, Monitor.ending(Ending.HALTED, Event.HALT, Expr.ONE));
    }

    @Override
    public Account explain(Replayed run) {
        return new Account("it halts, and no interrupt will wake it", run.atEnd());
    }
}
