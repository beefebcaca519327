package org.z80check.analysis.diff;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.z80check.analysis.build.Decoded;
import org.z80check.analysis.build.Position;
import org.z80check.analysis.flow.Locations;
import org.z80check.analysis.graph.Demand;
import org.z80check.analysis.testbed.Backstage;
import org.z80check.analysis.testbed.Testbed;
import org.z80check.base.Stop;
import org.z80check.emulator.isa.Register;
import org.z80check.proof.symbolic.OpenRun;

/** A routine that has changed, in both builds, and what counts as a difference between them. One thread may use it. */
final class Duel {
    private final Editions editions;
    private final Lineup lineup;
    private final Version old;
    private final Version now;
    private final Kinship kinship;
    private final Bout bout;
    private final Function<Register, Optional<Demand.Reason>> demand;
    private final Map<Register, Optional<Demand.Reason>> reasons = new EnumMap<>(Register.class);
    private final Map<Twin, Boolean> opaque = new HashMap<>();
    private long steps;

    Duel(
            Editions editions,
            Lineup lineup,
            Backstage backstage,
            Twin entry,
            Function<Register, Optional<Demand.Reason>> demand,
            Stop stop) {
        this.editions = editions;
        this.lineup = lineup;
        this.demand = demand;
        old = new Version(editions.before(), entry.old(), editions.there(), false, stop);
        now = new Version(editions.after(), entry.now(), editions.back(), true, stop);
        kinship = new Kinship(editions, old, now);
        bout = new Bout(editions, kinship, old, now, backstage, this::counts);
    }

    Editions editions() {
        return editions;
    }

    Backstage backstage() {
        return bout.testbed(false).backstage();
    }

    Version old() {
        return old;
    }

    Version now() {
        return now;
    }

    Kinship kinship() {
        return kinship;
    }

    Bout bout() {
        return bout;
    }

    boolean counts(Register register) {
        return reason(register).isPresent();
    }

    Optional<Demand.Reason> reason(Register register) {
        return reasons.computeIfAbsent(register, demand);
    }

    /** The registers that may differ, and that no caller reads. */
    ImmutableList<Register> ignored() {
        return Lists.immutable.withAll(reasons.keySet()).reject(this::counts);
    }

    /** For a stretch that starts at a position. In the routine's own window, no other bank may be there. */
    Testbed testbed(boolean isNew, int position) {
        Version version = isNew ? now : old;
        if (Position.bank(position) != 0
                && Position.bank(position) != Position.bank(version.entry())
                && version.build().hasChoice(version.build().banking().windowAt(Position.address(position)))) {
            throw new NoProof("it goes on in another bank, at " + cite(isNew, position));
        }
        return bout.testbed(isNew);
    }

    /** Whether a routine of one build is in the other too, unchanged with all that it leads to. */
    boolean isOpaque(int entry, boolean isNew) {
        OptionalInt other = isNew ? lineup.oldOf(entry) : lineup.newOf(entry);
        return other.isPresent()
                && opaque.computeIfAbsent(
                        isNew ? new Twin(other.getAsInt(), entry) : new Twin(entry, other.getAsInt()),
                        lineup::isWhollyUnchanged);
    }

    boolean areOneRoutine(Twin callee) {
        return editions.after().has(callee.now())
                ? lineup.oldOf(callee.now()).orElse(-1) == callee.old()
                : !editions.before().has(callee.old()) && editions.isSameOutside(callee);
    }

    /**
     * Whether it is more likely data that an image does not tell from code: nothing calls it, its bytes have changed only
     * in their addresses, and yet they read as other instructions or run on past them.
     */
    boolean looksLikeData() {
        boolean sameForms = old.ownInstructions()
                .collect(Decoded::form)
                .equals(now.ownInstructions().collect(Decoded::form));
        return !old.build().program().isSource()
                && !old.atlas().isCalled(old.entry())
                && !now.atlas().isCalled(now.entry())
                && new DataMatch(editions).isSameUpToNextLabel(old.entry())
                && (old.keepsToItsLabel() || now.keepsToItsLabel())
                && (!sameForms || old.runsOn());
    }

    /** What is not looked into may read it. */
    void requireUnchangedData() {
        if (kinship.changedData().notEmpty()) {
            throw new NoProof(
                    "the data at " + kinship.changedData().makeString(", ") + " has changed",
                    Lists.immutable.empty(),
                    true);
        }
    }

    /** What is left below SP is not compared, and in a full memory the stack may have been put over variables. */
    void requireFreeStack() {
        for (Version version : List.of(old, now)) {
            IntList covered = Locations.addresses(version.traits().usage().changes())
                    .select(backstage().room()::contains);
            if (covered.notEmpty()) {
                throw new NoProof("it writes " + version.build().labels().describe(covered.getFirst())
                                + ", where the stack was put for want of free memory")
                        .forGood();
            }
        }
    }

    void count(OpenRun run) {
        steps += run.steps();
    }

    /** The instructions that all of its proofs have followed. */
    long steps() {
        return steps;
    }

    String cite(boolean isNew, int position) {
        return (isNew ? now : old).build().line(position).cite();
    }
}
