package org.z80check.kernel.rules;

import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Event;
import org.z80check.emulator.machine.Monitor;
import org.z80check.kernel.problem.Account;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.Replayed;
import org.z80check.kernel.problem.Rule;

/** A call runs only what the CPU defines. */
final class IllegalOpcode extends Rule.Watching {
    IllegalOpcode() {
        super(FindingKind.ILLEGAL_INSTRUCTION, Monitor.ending(Ending.ILLEGAL_INSTRUCTION, Event.ILLEGAL, Expr.ONE));
    }

    @Override
    public Account explain(Replayed run) {
        return new Account(
                "it runs an opcode that the " + run.harness().trial().cpu().label() + " does not define", run.atEnd());
    }
}
