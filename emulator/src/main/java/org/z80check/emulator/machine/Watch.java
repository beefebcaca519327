package org.z80check.emulator.machine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Bus;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Substitution;

/** Runs a trial's monitors on numbers, for the interpreter and for compiled code. */
public final class Watch {
    /** Unwinds a call that a monitor has ended. */
    public static final class Ended extends RuntimeException {
        private final Ending ending;

        private Ended(Ending ending) {
            super(null, null, false, false);
            this.ending = ending;
        }

        public Ending ending() {
            return ending;
        }
    }

    private final Machine machine;
    private final List<Trip> trips = new ArrayList<>();
    private final Map<Monitor, long[]> memories = new HashMap<>();
    private final long[] forgetful = new long[Monitor.SLOTS];
    private long[] scratch = new long[0];
    private Monitors monitors = Monitors.NONE;
    private long budget;
    private long quietCycles;

    Watch(Machine machine) {
        this.machine = machine;
    }

    public void use(Trial trial) {
        if (monitors != trial.monitors() || budget != trial.cycleBudget()) {
            monitors = trial.monitors();
            budget = trial.cycleBudget();
            // What the clock has broken stays broken, so what holds at the budget held before.
            Substitution spent = new Substitution().replace(Monitor.CYCLES, Expr.of(budget));
            quietCycles = spent.apply(monitors.overrun(budget)).is(0) ? budget : -1;
        }
    }

    /** Raises the {@link Event#CLOCK}, unless it is too early for any monitor to mind. */
    void tick(int address, int origin) {
        if (machine.cycles() > quietCycles) {
            raise(Event.CLOCK, address, 0, origin);
        }
    }

    /** For each monitor, the first of each instruction, in order. One that has ended the call is the last. */
    public List<Trip> trips() {
        return trips;
    }

    /** {@code origin} is the address of the instruction, or one of {@link Machine}'s other origins. */
    public void raise(Event event, int address, int value, int origin) {
        ImmutableList<Monitor> listening = monitors.on(event);
        for (int i = 0; i < listening.size(); i++) {
            Monitor monitor = listening.get(i);
            if (monitor.hears(origin) && isBroken(monitor, event, address, value)) {
                trip(monitor, event, address, origin);
            }
        }
    }

    /** Whether the call might end if it went to an address now. */
    public boolean mayEndAt(int address) {
        return monitors.mayEnd(Event.FETCH, machine.region(address));
    }

    void clear() {
        trips.clear();
        memories.clear();
    }

    private boolean isBroken(Monitor monitor, Event event, int address, int value) {
        int region = machine.region(address);
        Monitor.Reaction reaction = monitor.at(event, region);
        long[] slots = forgetful;
        if (reaction.update().notEmpty() || !memories.isEmpty()) {
            slots = memories.computeIfAbsent(monitor, unused -> new long[Monitor.SLOTS]);
            machine.markDirty();
        } else if (reaction.broken().isConstant()) {
            return reaction.broken().is(1);
        }
        slots[Monitor.ADDRESS.slot()] = address;
        slots[Monitor.VALUE.slot()] = value;
        slots[Monitor.BANK.slot()] = event == Event.CLOCK ? 0 : machine.bankAt(address);
        slots[Monitor.CYCLES.slot()] = machine.cycles();
        slots[Monitor.BUDGET.slot()] = budget;
        slots[Monitor.REGION.slot()] = region;
        slots[Monitor.EVENT.slot()] = event.ordinal();
        // The machine's own scratch array holds the block that made the access.
        scratch = scratch.length < monitor.tape().length()
                ? new long[monitor.tape().length()]
                : scratch;
        monitor.tape().run(slots, scratch, Bus.NONE);
        return slots[Monitor.BROKEN.slot()] != 0;
    }

    private void trip(Monitor monitor, Event event, int address, int origin) {
        for (Trip known : trips) {
            if (known.instruction() == origin && known.monitor().equals(monitor)) {
                return;
            }
        }
        trips.add(new Trip(monitor, event, origin, address));
        machine.markDirty();
        if (monitor.ending().isPresent()) {
            throw new Ended(monitor.ending().get());
        }
    }
}
