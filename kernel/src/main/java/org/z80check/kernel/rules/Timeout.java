package org.z80check.kernel.rules;

import java.util.Locale;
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

/** A call returns within the cycle budget. */
public record Timeout() implements Rule.Watching {
    private static final Monitor MONITOR =
            Monitor.ending(Ending.TIMEOUT, Event.CLOCK, Monitor.BUDGET.lt(Monitor.CYCLES));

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
        return new Account(
                String.format(
                        Locale.ROOT,
                        "it has not returned after %,d T-states",
                        run.harness().trial().cycleBudget()),
                run.atLastLoop());
    }
}
