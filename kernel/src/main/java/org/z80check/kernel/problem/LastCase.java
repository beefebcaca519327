package org.z80check.kernel.problem;

import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.machine.Machine;

/** What a case has left behind. */
public interface LastCase {
    Harness harness();

    Machine machine();

    /** An expression's value over the slots. An input that the set-up routine decides is as that has left it. */
    long onReturn(Expr expr);
}
