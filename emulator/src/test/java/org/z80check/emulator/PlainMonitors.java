package org.z80check.emulator;

import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Event;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Monitor;
import org.z80check.emulator.machine.Monitors;

/** Monitors that end a call which runs wild, and note each write or port that is not permitted. */
public final class PlainMonitors {
    public static final Monitors ALL = new Monitors(Lists.immutable.of(
            Monitor.ending(Ending.TIMEOUT, Event.CLOCK, Monitor.BUDGET.lt(Monitor.CYCLES)),
            Monitor.ending(Ending.HALTED, Event.HALT, Expr.ONE),
            Monitor.ending(Ending.ILLEGAL_INSTRUCTION, Event.ILLEGAL, Expr.ONE),
            Monitor.ending(
                    Ending.NO_PROGRAM,
                    Event.FETCH,
                    Monitor.has(MemoryMap.EXECUTABLE).not()),
            Monitor.of(
                    Set.of(Event.STORE, Event.IN, Event.OUT),
                    Monitor.has(MemoryMap.PERMITTED).not())));

    private PlainMonitors() {}
}
