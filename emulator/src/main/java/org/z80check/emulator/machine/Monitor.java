package org.z80check.emulator.machine;

import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Range;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Tape;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;

/** A condition on the events of a call, as IR over the facts below and a memory of its own. Every back end runs it. */
public final class Monitor {
    /** The byte or the port's cell that is accessed, or else PC. */
    public static final Variable ADDRESS = Variable.inSlot("the address", 0, 0, MemoryMap.SIZE - 1);

    /** The byte that is read or written, or else 0. */
    public static final Variable VALUE = Variable.inSlot("the value", 1, 0, 0xFF);

    public static final Variable BANK = Variable.inSlot("the bank", 2, 0, 0xFFFF);

    /** The T-states of the call before this instruction. */
    public static final Variable CYCLES = Variable.inSlot("the cycles", 3, 0, Range.LIMIT);

    /** The trial's {@link Trial#cycleBudget}. */
    public static final Variable BUDGET = Variable.inSlot("the budget", 4, 0, Range.LIMIT);

    static final Variable REGION = Variable.inSlot("the region", 5, 0, MemoryMap.REGIONS - 1);
    static final Variable EVENT = Variable.inSlot("the event", 6, 0, Event.values().length - 1);
    static final Variable BROKEN = Variable.inSlot("broken", 7, 0, 1);
    public static final int FIRST_MEMORY = 8;
    public static final int SLOTS = 16;

    /** Whether an event breaks the condition, and what is remembered of it. Both see the memory as it was before. */
    public record Reaction(Expr broken, ImmutableList<Assignment> update) {
        public static final Reaction NONE = new Reaction(Expr.ZERO, Lists.immutable.empty());

        public boolean isNone() {
            return broken.is(0) && update.isEmpty();
        }
    }

    private final Set<Event> events;
    private final Reaction reaction;
    private final Optional<Ending> ending;
    private final Tape tape;
    private final @Nullable Reaction[][] folded = new Reaction[Event.values().length][MemoryMap.REGIONS];

    private Monitor(Set<Event> events, Reaction reaction, Optional<Ending> ending) {
        this.events = events;
        this.reaction = reaction;
        this.ending = ending;
        tape = new Tape(new Block(
                Lists.immutable.empty(), reaction.update().newWith(new Assignment(BROKEN, reaction.broken()))));
    }

    /** One that hears the routine alone, and lets it go on. */
    public static Monitor of(Set<Event> events, Expr broken, Assignment... update) {
        if (events.contains(Event.CLOCK)) {
            throw new IllegalArgumentException("only a monitor that ends the call may hear the clock");
        }
        return new Monitor(events, new Reaction(broken, Lists.immutable.of(update)), Optional.empty());
    }

    /**
     * One that ends the call. It hears a set-up routine too, and the loads that fetch instructions. On the {@link
     * Event#CLOCK} it may look only at the cycles and the budget, and must stay broken as the cycles grow.
     */
    public static Monitor ending(Ending ending, Event event, Expr broken) {
        return new Monitor(Set.of(event), new Reaction(broken, Lists.immutable.empty()), Optional.of(ending));
    }

    /** One of the numbers that a monitor remembers. Each is 0 when a case begins. */
    public static Variable memory(int index, long max) {
        return Variable.inSlot(
                "memory " + index, FIRST_MEMORY + Objects.checkIndex(index, SLOTS - FIRST_MEMORY), 0, max);
    }

    /** Whether the address has any of these attributes of the {@link MemoryMap}. Back ends fold such tests away. */
    public static Expr has(int attributes) {
        return REGION.and(attributes).isTrue();
    }

    public static Expr is(Event event) {
        return EVENT.eq(event.ordinal());
    }

    public Optional<Ending> ending() {
        return ending;
    }

    /** Whether it hears what the instruction at an address does, or what one of {@link Machine}'s other origins does. */
    public boolean hears(int origin) {
        return origin >= 0 || (origin == Machine.UNCHECKED && ending.isPresent());
    }

    /** What is left of it once the event and the region are known. */
    public Reaction at(Event event, int region) {
        Reaction known = folded[event.ordinal()][region];
        if (known == null) {
            known = at(event, Expr.of(region));
            folded[event.ordinal()][region] = known;
        }
        return known;
    }

    public Reaction at(Event event, Expr region) {
        return at(event, region, new Substitution());
    }

    /** The region may depend on a case's inputs, so it goes in with the other {@code facts}, which must not rewrite it. */
    public Reaction at(Event event, Expr region, Substitution facts) {
        facts.replace(EVENT, Expr.of(event.ordinal())).replace(REGION, region);
        return new Reaction(
                facts.apply(reaction.broken()),
                reaction.update()
                        .collect(each -> new Assignment(each.target(), facts.apply(each.value())))
                        .reject(each -> each.value().sameAs(each.target())));
    }

    boolean isOn(Event event) {
        return events.contains(event);
    }

    boolean readsCycles() {
        return Walk.variables(reaction.update().collect(Assignment::value).newWith(reaction.broken()))
                .contains(CYCLES);
    }

    Tape tape() {
        return tape;
    }
}
