package org.z80check.emulator.machine;

import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Substitution;

/** A trial's monitors, and what a back end must know to leave them out where they have nothing to say. */
public final class Monitors {
    public static final Monitors NONE = new Monitors(Lists.immutable.empty());

    private final ImmutableList<Monitor> all;
    private final ImmutableList<ImmutableList<Monitor>> byEvent;

    public Monitors(ImmutableList<Monitor> all) {
        this.all = all;
        byEvent = Lists.immutable.of(Event.values()).collect(event -> all.select(monitor -> monitor.isOn(event)));
    }

    public ImmutableList<Monitor> on(Event event) {
        return byEvent.get(event.ordinal());
    }

    public int indexOf(Monitor monitor) {
        return all.indexOf(monitor);
    }

    /** Whether any could react to an event in a region. */
    public boolean react(Event event, Expr region) {
        return on(event).anySatisfy(monitor -> !monitor.at(event, region).isNone());
    }

    /** Whether any could end the call at an event in a region. */
    public boolean mayEnd(Event event, int region) {
        return on(event)
                .anySatisfy(monitor -> monitor.ending().isPresent()
                        && !monitor.at(event, region).isNone());
    }

    /** Whether the clock breaks any, in terms of {@link Monitor#CYCLES} alone. */
    public Expr overrun(long budget) {
        Substitution known = new Substitution().replace(Monitor.BUDGET, Expr.of(budget));
        return Expr.any(on(Event.CLOCK)
                .collect(monitor -> known.apply(monitor.at(Event.CLOCK, 0).broken()))
                .castToList());
    }

    /** Whether any needs to know, at a load or store, if the byte is {@link MemoryMap#HELD}. */
    public boolean askIfHeld(int region) {
        return Stream.of(Event.LOAD, Event.STORE)
                .anyMatch(event -> on(event)
                        .anySatisfy(monitor ->
                                !monitor.at(event, region).equals(monitor.at(event, region | MemoryMap.HELD))));
    }

    /** Whether any needs the exact cycles in the middle of a call. */
    public boolean timeInstructions() {
        return Stream.of(Event.values())
                .anyMatch(event ->
                        (event.isAccess() || event == Event.FETCH) && on(event).anySatisfy(Monitor::readsCycles));
    }
}
