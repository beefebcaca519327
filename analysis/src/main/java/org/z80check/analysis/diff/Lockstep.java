package org.z80check.analysis.diff;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.z80check.analysis.build.Position;
import org.z80check.analysis.flow.Locations;
import org.z80check.analysis.flow.Traits;
import org.z80check.analysis.graph.Atlas;
import org.z80check.analysis.testbed.Testbed;
import org.z80check.base.Stop;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.isa.Semantics;
import org.z80check.kernel.problem.Harness;
import org.z80check.proof.decide.Decider;
import org.z80check.proof.symbolic.Explorer;
import org.z80check.proof.symbolic.OpenRun;
import org.z80check.proof.symbolic.Unknowns;

/**
 * Proves that two versions of a routine do the same. Each stretch starts both from the same memory and the same
 * registers, but for those that are known to differ there, and must bring both to the same next place in the same state.
 */
final class Lockstep {
    private static final int MOST_STRETCHES = 200;
    private static final int MOST_PAIRS = 400;

    /** Where a stretch starts. Only the {@code first} knows where its return address is. */
    private record Start(Twin at, boolean first) {}

    private final Duel duel;
    private final Stops oldStops;
    private final Stops newStops;
    private final Decider decider;
    private final Stop stop;
    private final Map<Start, Set<Register>> unrelated = new HashMap<>();
    private final Set<Start> pending = new LinkedHashSet<>();
    private final Set<String> restsOn = new LinkedHashSet<>();
    private long steps;

    Lockstep(Duel duel, Stops.Cutting cutting, Decider decider, long steps, Stop stop) {
        this.duel = duel;
        this.decider = decider;
        this.steps = steps;
        this.stop = stop;
        oldStops = new Stops(duel.old(), duel.backstage(), cutting, old -> duel.isOpaque(old, false));
        newStops = new Stops(duel.now(), duel.backstage(), cutting, now -> duel.isOpaque(now, true));
    }

    /** What the proof rests on. It throws {@link NoProof} if there is none. */
    ImmutableList<String> prove() {
        if (duel.kinship().traded().notEmpty()) {
            throw new NoProof(
                            "something else has taken the address of "
                                    + duel.kinship().traded().getFirst(),
                            Lists.immutable.empty(),
                            true)
                    .forGood();
        } else if (!duel.old()
                        .traits()
                        .usage()
                        .reads()
                        .get(Locations.FIRST_BANK, Locations.FIRST_ARGUMENT)
                        .isEmpty()
                && duel.kinship().changedData().notEmpty()) {
            throw new NoProof(
                            "it reads a bank that its caller chooses, and "
                                    + duel.kinship().changedData().getFirst() + " has changed",
                            Lists.immutable.empty(),
                            true)
                    .forGood();
        } else if (duel.kinship().handsOnChange()) {
            duel.requireUnchangedData();
        }
        duel.requireFreeStack();
        reach(new Start(new Twin(duel.old().entry(), duel.now().entry()), true), Set.of());
        for (int done = 0; !pending.isEmpty(); done++) {
            if (done == MOST_STRETCHES) {
                throw new NoProof("it has too many calls and loops");
            }
            Start start = pending.iterator().next();
            pending.remove(start);
            compare(start);
        }
        return Lists.immutable.withAll(restsOn);
    }

    /** Whether it had to cut the routine, and so says nothing of what a whole call does. */
    boolean hasCut() {
        return unrelated.size() > 1;
    }

    private void reach(Start start, Set<Register> differing) {
        boolean known = unrelated.containsKey(start);
        if (unrelated.computeIfAbsent(start, unused -> EnumSet.of(Register.R)).addAll(differing) || !known) {
            pending.add(start);
        }
    }

    private void compare(Start start) {
        Unknowns unknowns = new Unknowns();
        Explorer explorer = new Explorer(unknowns, decider, stop);
        Set<Register> apart = start.first() ? Set.of() : Set.copyOf(requireNonNull(unrelated.get(start)));
        OpenRun old = explore(explorer, false, start, Set.of());
        OpenRun now = explore(explorer, true, start, apart);
        try {
            compare(new Stretches(duel, decider, unknowns, old, now, start.first(), restsOn), start, old, now);
        } catch (NoProof e) {
            // A run knows nothing of what a DMA, an interrupt or another bank makes of memory.
            throw (e.parted() && (oldStops.meetsBarrier(old) || newStops.meetsBarrier(now))) ? e.forGood() : e;
        }
    }

    private void compare(Stretches stretch, Start start, OpenRun old, OpenRun now) {
        stretch.requireSameSignals(start.at());
        if (old.finishes().size() * now.finishes().size() > MOST_PAIRS) {
            throw new NoProof("it has too many ways out");
        }
        for (OpenRun.Finish one : old.finishes()) {
            for (OpenRun.Finish other : now.finishes()) {
                stretch.meeting(one, other).ifPresent(this::meet);
            }
        }
    }

    private OpenRun explore(Explorer explorer, boolean isNew, Start start, Set<Register> apart) {
        Stops stops = isNew ? newStops : oldStops;
        int position = isNew ? start.at().now() : start.at().old();
        Testbed testbed = duel.testbed(isNew, position);
        Behaviour ret = Behaviour.define(testbed.build().cpu(), 1, Semantics::ret);
        Harness harness = testbed.harness(
                Position.address(position), false, IntObjectMaps.immutable.of(stops.afterTailCall(), ret));
        OpenRun run = explorer.explore(harness, stops.opening(start.first(), apart), steps);
        steps -= run.steps();
        duel.count(run);
        run.gap().ifPresent(reason -> {
            throw new NoProof(reason);
        });
        return run;
    }

    private void meet(Junction junction) {
        OpenRun.Finish old = junction.old();
        OpenRun.Finish now = junction.now();
        Twin at = junction.at();
        boolean oldCalls = old.way() != OpenRun.Way.LEFT && oldStops.isCallee(at.old());
        boolean newCalls = now.way() != OpenRun.Way.LEFT && newStops.isCallee(at.now());
        if (old.way() == OpenRun.Way.LEFT && now.way() == OpenRun.Way.LEFT) {
            leave(junction);
        } else if (oldCalls && newCalls && duel.areOneRoutine(at)) {
            call(junction);
        } else if (old.way() == OpenRun.Way.LEFT
                || now.way() == OpenRun.Way.LEFT
                || oldCalls
                || newCalls
                || oldStops.isBarrier(at.old()) != newStops.isBarrier(at.now())) {
            throw junction.parting("one goes to " + duel.cite(false, at.old()) + " where the other goes to "
                    + duel.cite(true, at.now()));
        } else {
            junction.requireSameMemory(0, 0);
            reach(new Start(at, false), junction.differing());
        }
    }

    /** Where it leaves for code that could not be followed, that may read any register. */
    private void leave(Junction junction) {
        boolean escapes = duel.old().traits().usage().escapes()
                || duel.now().traits().usage().escapes();
        junction.requireSame(Register.PC);
        junction.requireSameMemory(0, 0);
        for (Register register : Locations.registers(duel.old().build().cpu())) {
            if (!junction.isPlainlySame(register) && (escapes || duel.counts(register))) {
                junction.requireSame(register);
            }
        }
    }

    private void call(Junction junction) {
        Twin callee = junction.at();
        Atlas atlas = duel.now().atlas();
        Optional<Traits> traits = atlas.has(callee.now()) ? Optional.of(atlas.traits(callee.now())) : Optional.empty();
        boolean oldCalled = junction.old().way() == OpenRun.Way.CALLED;
        boolean newCalled = junction.now().way() == OpenRun.Way.CALLED;
        boolean plain = traits.filter(known -> !known.usage().escapes()
                        && known.rise().orElse(2) == 2
                        && known.usage()
                                .reads()
                                .get(Locations.FIRST_ARGUMENT, Locations.FIRST_PORT)
                                .isEmpty())
                .isPresent();
        if (oldCalled != newCalled && !plain) {
            restsOn.add(duel.now().build().name(callee.now()) + " taking nothing from the stack");
            if (traits.filter(known -> known.rise().orElse(2) == 2
                            && known.usage()
                                    .reads()
                                    .get(Locations.FIRST_ARGUMENT, Locations.FIRST_PORT)
                                    .isEmpty())
                    .isEmpty()) {
                throw new NoProof("only one of them has a return address of its own on the stack, at "
                        + duel.cite(true, callee.now()));
            }
        }
        duel.requireUnchangedData();
        junction.requireSameMemory(oldCalled ? 2 : 0, newCalled ? 2 : 0);
        Set<Register> differing = junction.differing();
        for (Register register : Locations.registers(atlas.build().cpu()).select(differing::contains)) {
            if (traits.filter(known -> !known.usage().reads(register)
                            && !known.usage().leaks().get(register.slot()))
                    .isEmpty()) {
                junction.requireSame(register);
            }
        }
        traits.ifPresent(known -> differing.removeIf(register -> known.overwrites(register)));
        if (traits.map(known -> known.rise().isPresent()).orElse(true)) {
            reach(new Start(new Twin(resume(junction.old(), false), resume(junction.now(), true)), false), differing);
        }
    }

    private int resume(OpenRun.Finish finish, boolean isNew) {
        if (finish.way() != OpenRun.Way.CALLED) {
            return newStops.afterTailCall();
        }
        int sp = (int) finish.register().apply(Register.SP).min();
        int address = (int) Halves.around(sp, finish.cell()).get(0).min();
        Version version = isNew ? duel.now() : duel.old();
        IntList sites = IntLists.mutable.withAll(version.followed()
                .instructions()
                .select(site -> version.build()
                        .decode(site)
                        .filter(code -> code.isCall() && code.nextAddress() == address)
                        .isPresent()));
        if (sites.size() != 1
                || !version.followed().instructions().contains(Position.of(Position.bank(sites.get(0)), address))) {
            throw new NoProof("where the call of "
                    + version.build().name(version.build().position(finish.bank(), finish.address()))
                    + " comes back to is not known");
        }
        return Position.of(Position.bank(sites.get(0)), address);
    }
}
