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

/** A call runs only what the CPU defines. */
public record IllegalOpcode() implements Rule.Watching {
    private static final Monitor MONITOR = Monitor.ending(Ending.ILLEGAL_INSTRUCTION, Event.ILLEGAL, Expr.ONE);

    @Override
    public Monitor monitor() {
        return MONITOR;
    }

    @Override
    public RuleId id(Trip trip, Listing listing) {
        return RuleId.ofRoutine(FindingKind.ILLEGAL_INSTRUCTION);
    }

    @Override
    public Account explain(Replayed run) {
        return new Account(
                "it runs an opcode that the " + run.harness().trial().cpu().label() + " does not define", run.atEnd());
    }
}
