package org.z80check.kernel.rules;

import java.util.Locale;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Event;
import org.z80check.emulator.machine.Monitor;
import org.z80check.kernel.problem.Account;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.Replayed;
import org.z80check.kernel.problem.Rule;

/** A call returns within the cycle budget. */
public final class Timeout extends Rule.Watching {
    public Timeout() {
        super(FindingKind.TIMEOUT, Monitor.ending(Ending.TIMEOUT, Event.CLOCK, Monitor.BUDGET.lt(Monitor.CYCLES)));
    }

    @Override
    public Account explain(Replayed run) {
        return new Account(
                String.format(
                        Locale.ROOT,
                        "it has not returned after %,d T-states",
                        run.harness().trial().cycleBudget()),
                run.atLastLoop());
    }
}
