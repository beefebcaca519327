package org.z80check.kernel.rules;

import java.util.Set;
import org.z80check.emulator.machine.Event;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Monitor;
import org.z80check.emulator.machine.Trip;
import org.z80check.kernel.problem.Account;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.Replayed;
import org.z80check.kernel.problem.Rule;

/** The routine uses only the ports that it is permitted. */
final class StrayPort extends Rule.Watching {
    StrayPort() {
        super(
                FindingKind.STRAY_IO,
                Monitor.of(
                        Set.of(Event.IN, Event.OUT),
                        Monitor.has(MemoryMap.PERMITTED).not()));
    }

    @Override
    public Account explain(Replayed run) {
        Trip trip = run.trips().getFirst();
        return new Account(
                "it uses " + run.harness().listing().name(trip.address()) + ", which the contract does not name",
                run.at(trip));
    }
}
