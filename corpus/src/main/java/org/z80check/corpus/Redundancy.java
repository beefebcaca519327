package org.z80check.corpus;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.LongSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.primitive.LongSet;
import org.eclipse.collections.api.set.primitive.MutableLongSet;
import org.z80check.emulator.machine.Edge;
import org.z80check.emulator.machine.Observer;
import org.z80check.kernel.problem.NamedValue;
import org.z80check.kernel.run.Outcome;
import org.z80check.kernel.run.Rig;
import org.z80check.kernel.run.Runner;
import org.z80check.spec.binding.Binding;

/** Finds the stored cases that tell nothing that a simpler one does not. */
public final class Redundancy {
    private Redundancy() {}

    /** What a case does to one routine. Cases that cannot run are like no other. */
    private record Effect(Outcome outcome, LongSet edges) {}

    private record Likeness(
            Optional<Discovery> found,
            String layout,
            ImmutableList<NamedValue> garbage,
            long seed,
            ImmutableList<Effect> effects) {}

    /** A routine, and the contract that it is held to. */
    public record Judge(Binding binding, Owner owner) {}

    /**
     * A case is redundant if it is a copy, or if a simpler one was stored for the same fault, has the same layout and
     * garbage, lies on the same boundaries, and takes the same branches to the same result in every routine. One that
     * was typed by hand goes only if it is a copy.
     */
    public static ImmutableList<Entry> in(Shelf shelf, ImmutableList<Judge> judges) {
        MutableList<Entry> redundant = Lists.mutable.empty();
        ImmutableList<Fitter> fitters = judges.collect(judge -> new Fitter(judge.binding()));
        ImmutableList<Runner> runners =
                judges.collect(judge -> new Rig(judge.binding().problem()).runner());
        Map<String, MutableList<Owner>> owners = new HashMap<>();
        Set<Likeness> seen = new HashSet<>();
        for (Entry entry :
                shelf.entries().toSortedListBy(each -> size(each.stored().values()))) {
            StoredCase stored = entry.stored();
            MutableList<Optional<Effect>> effects = Lists.mutable.empty();
            judges.forEachWithIndex((judge, i) -> {
                if (judge.owner().isSame(stored.owner())) {
                    effects.add(effect(
                            runners.get(i),
                            fitters.get(i).fit(stored.valuesFor(judge.binding().contract()))));
                }
            });
            MutableList<Owner> copies =
                    owners.computeIfAbsent(stored.values().identity(), unused -> Lists.mutable.empty());
            boolean comparable =
                    stored.found().isPresent() && effects.notEmpty() && effects.allSatisfy(Optional::isPresent);
            if (copies.anySatisfy(stored.owner()::isSame) || (comparable && !seen.add(likeness(stored, effects)))) {
                redundant.add(entry);
            } else {
                copies.add(stored.owner());
            }
        }
        return redundant.toImmutable();
    }

    private static Likeness likeness(StoredCase stored, MutableList<Optional<Effect>> effects) {
        NamedCase values = stored.values();
        Optional<Discovery> found = stored.found()
                .map(on -> new Discovery(on.routine(), "", on.options(), on.kind(), on.boundaries(), on.summary()));
        ImmutableList<Effect> known = effects.collect(Optional::orElseThrow).toImmutable();
        return new Likeness(found, values.layout(), values.garbage(), values.seed(), known);
    }

    /** A case whose values the program replaces may mean more to another routine. */
    private static Optional<Effect> effect(Runner runner, Fit fit) {
        if (!(fit instanceof Fit.Runs runs) || runs.adapted()) {
            return Optional.empty();
        }
        MutableLongSet edges = LongSets.mutable.empty();
        Observer observer = new Observer() {
            @Override
            public void executed(int address, boolean taken, int next) {
                edges.add(Edge.pack(true, runner.machine().bankAt(address), address, taken, next));
            }
        };
        return runner.observe(runs.given(), observer, null).map(outcome -> new Effect(outcome, edges));
    }

    private static double size(NamedCase values) {
        return values.inputs().sumOfDouble(each -> Math.abs((double) each.value()));
    }
}
