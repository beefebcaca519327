package org.z80check.kernel.rules;

import java.util.OptionalInt;
import java.util.Set;
import org.z80check.emulator.isa.Disassembler;
import org.z80check.emulator.machine.Event;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Monitor;
import org.z80check.emulator.machine.Trip;
import org.z80check.kernel.problem.Account;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.Linked;
import org.z80check.kernel.problem.Listing;
import org.z80check.kernel.problem.Replayed;
import org.z80check.kernel.problem.Rule;
import org.z80check.kernel.problem.RuleId;

/** The routine writes only where it is permitted. A write in the stack's room, but past a {@code stackLimit}, breaks that limit. */
final class StrayWrite extends Rule.Watching {
    private final OptionalInt stackLimit;

    StrayWrite(OptionalInt stackLimit) {
        super(
                FindingKind.STRAY_WRITE,
                Monitor.of(Set.of(Event.STORE), Monitor.has(MemoryMap.PERMITTED).not()));
        this.stackLimit = stackLimit;
    }

    @Override
    public RuleId id(Trip trip, Listing listing) {
        return isPastLimit(trip, listing.linked()) ? StackLimit.ID : super.id(trip, listing);
    }

    @Override
    public Account explain(Replayed run) {
        Linked linked = run.harness().linked();
        Trip trip = run.trips().getFirst();
        if (isPastLimit(trip, linked)) {
            Trip lowest = run.trips().minBy(Trip::address);
            return new StackLimit(stackLimit.orElseThrow())
                    .account((long) linked.sp() - lowest.address(), run.at(lowest));
        }
        String name = run.harness().listing().name(trip.address());
        String address = Disassembler.hexWord(trip.address());
        MemoryMap memory = run.machine().memory();
        return new Account(
                "it writes " + name + (name.equals(address) ? "" : " (" + address + ")")
                        + (memory.has(memory.canonical(trip.address()), MemoryMap.ROM)
                                ? ", which is ROM"
                                : memory.banking().ram().windowAt(trip.address()) != null
                                        ? ", in a bank where the contract does not let it, or while that RAM is disabled"
                                        : ", which the contract does not let it write"),
                run.at(trip));
    }

    private boolean isPastLimit(Trip trip, Linked linked) {
        int depth = linked.sp() - trip.address();
        return depth > stackLimit.orElse(linked.allowance()) && depth <= linked.allowance();
    }
}
