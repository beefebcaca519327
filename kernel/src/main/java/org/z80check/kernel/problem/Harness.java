package org.z80check.kernel.problem;

import java.util.Optional;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Consulted;
import org.z80check.emulator.machine.Monitors;
import org.z80check.emulator.machine.Trial;
import org.z80check.emulator.machine.Trip;

/** Everything needed to run and judge cases in one layout. Threads share one. */
public final class Harness {
    private final Layout layout;
    private final Listing listing;
    private final Knowns knowns;
    private final Slots slots;
    private final ImmutableList<Rule.Watching> watching;
    private final ImmutableList<Breach> judged;
    private final Block observation;
    private final Trial trial;

    /** {@code call} ends with the call of the routine. It gets its monitors and its last stage here. The harness of the {@code usual} layout mostly judges alike, and lends what it can. */
    public Harness(
            Layout layout,
            Listing listing,
            Knowns knowns,
            Trial call,
            ImmutableList<Rule.Watching> watching,
            Judgement judgement,
            Optional<Harness> usual) {
        this.layout = layout;
        this.listing = listing;
        this.knowns = knowns;
        this.watching = watching;
        slots = judgement.slots();
        judged = judgement.breaches();
        observation = judgement.build();
        judged.forEachWithIndex((each, i) -> {
            Variable word = slots.broken(i / Slots.RULES_PER_WORD);
            int bit = i % Slots.RULES_PER_WORD;
            judgement.set(word, each.when().shl(bit).or(bit == 0 ? Expr.ZERO : judgement.get(word)));
        });
        Block last = judgement.build();
        trial = new Trial(
                call.cpu(),
                call.memory(),
                call.stubs(),
                call.stages()
                        .newWith(usual.map(other ->
                                        (Trial.Compute) other.trial.stages().getLast())
                                .map(known ->
                                        new Trial.Compute(last, known.tape().moved(known.block(), last)))
                                .orElseGet(() -> new Trial.Compute(last))),
                call.returnAddress(),
                call.cycleBudget(),
                monitors(watching),
                last.assignments()
                        .collect(Assignment::target)
                        .newWith(Register.STACK_DEPTH.variable())
                        .newWith(Register.EFFECTS.variable()),
                call.wiring());
    }

    private Harness(Harness same, Trial trial) {
        layout = same.layout;
        listing = same.listing;
        knowns = same.knowns;
        watching = same.watching;
        slots = same.slots;
        judged = same.judged;
        observation = same.observation;
        this.trial = trial;
    }

    /** See {@link Trial#noting}. */
    public Harness noting(Consulted notes) {
        return new Harness(this, trial.noting(notes));
    }

    public static Monitors monitors(ImmutableList<Rule.Watching> rules) {
        return new Monitors(rules.collect(Rule.Watching::monitor));
    }

    public Layout layout() {
        return layout;
    }

    public Listing listing() {
        return listing;
    }

    public Linked linked() {
        return listing.linked();
    }

    public Knowns knowns() {
        return knowns;
    }

    public Slots slots() {
        return slots;
    }

    public Trial trial() {
        return trial;
    }

    public int entry() {
        return trial.stages().selectInstancesOf(Trial.Call.class).getLast().entry();
    }

    /** The trial's last stage, without the bits of the broken rules. */
    public Block observation() {
        return observation;
    }

    /** The rules on return, in the order of their bits in {@link Slots#broken}. Their conditions are in the {@link #observation}'s terms. */
    public ImmutableList<Breach> judged() {
        return judged;
    }

    public Breach breach(Trip trip, Expr when) {
        Rule.Watching rule = watching.get(trial.monitors().indexOf(trip.monitor()));
        return new Breach(rule, rule.id(trip, listing), Optional.of(trip), when);
    }
}
