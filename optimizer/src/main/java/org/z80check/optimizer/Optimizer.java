package org.z80check.optimizer;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.analysis.result.Effort;
import org.z80check.base.Stop;
import org.z80check.emulator.isa.Cpu;
import org.z80check.fuzz.Dice;
import org.z80check.optimizer.code.Confines;
import org.z80check.optimizer.code.Obstacle;
import org.z80check.optimizer.code.Repertoire;
import org.z80check.optimizer.lift.Original;
import org.z80check.optimizer.referee.Referee;
import org.z80check.optimizer.result.Expense;
import org.z80check.optimizer.result.Offer;
import org.z80check.optimizer.result.Optimization;
import org.z80check.optimizer.search.Goal;

/** Searches for variants of one routine, and has the best proved while the search goes on. */
public final class Optimizer {
    /** With neither a time nor a count of cases, it takes this many rounds. */
    private static final int USUAL_ROUNDS = 48;
    /** It ends sooner after so many that bring nothing. */
    private static final int IDLE_ROUNDS = 24;
    /** A round counts for this many, even if the routine leaves it little to try. */
    private static final long FEWEST_CASES_PER_ROUND = 100_000;

    private static final int ROUNDS_PER_PROOF = 3;
    /** Assembling and comparing so many bytes of a program takes about as long as a round. */
    private static final int BYTES_PER_ROUND = 2000;

    private static final int MOST_LAST_PROOFS = 8;
    private static final Duration GRACE = Duration.ofSeconds(3);
    private static final Duration LAST_MOMENT = Duration.ofMillis(150);

    private final Referee referee;
    private final Request request;
    private final Effort effort;

    /**
     * What the user wants.
     *
     * @param contract the name of the one that the referee has
     * @param clock due when the time of the whole command is up
     * @param progress hears of the best proved variant so far, or of the original, after each round
     */
    public record Request(
            String name,
            Optional<String> contract,
            Goal goal,
            boolean undocumented,
            OptionalInt sizeLimit,
            Stop clock,
            Consumer<Expense> progress) {}

    public Optimizer(Referee referee, Request request, Effort effort) {
        this.referee = referee;
        this.request = request;
        this.effort = effort;
    }

    /** {@code firstProof} waits for what is known of the original, and gives how long a proof takes, or nothing if there is none. */
    public Optional<Optimization> run(Supplier<Optional<Duration>> firstProof) {
        Original original;
        Repertoire repertoire;
        try {
            original = new Original(referee, new Dice(effort.seed(), -2), request.clock());
            repertoire = new Repertoire(
                    cpu(),
                    original.code(),
                    request.undocumented()
                            && original.scribe().speller().habits().takesUndocumented());
        } catch (Obstacle e) {
            return firstProof
                    .get()
                    .map(unused -> outcome(
                            e.reason(), Lists.immutable.empty(), Lists.immutable.empty(), Lists.immutable.empty(), 0));
        }
        return firstProof.get().map(time -> search(original, repertoire, time));
    }

    private Optimization search(Original original, Repertoire repertoire, Duration firstProof) {
        int whole = referee.expense().bytes();
        int growth = original.isFixedInPlace()
                ? 0
                : Math.min(
                        Math.min(whole, original.code().bytes()),
                        request.sizeLimit().orElse(Integer.MAX_VALUE) - whole);
        Hunt hunt = new Hunt(
                original,
                new Confines(
                        original.code(),
                        repertoire,
                        original.code().bytes() + growth,
                        original.isFixedInPlace(),
                        IntLists.immutable.empty()),
                request.goal(),
                effort);
        hunt.add(referee.extremes());
        Docket docket = new Docket(referee, original, hunt, effort.time().isPresent(), firstProof);
        // After Ctrl-C, the best candidate gets a moment for its proof.
        Stop proofs = request.clock().apartFrom(effort.stop(), GRACE);
        int interval = ROUNDS_PER_PROOF + original.territory().programBytes() / BYTES_PER_ROUND;
        Expense best = referee.expense();
        while (!isOver(hunt) && !searchClock(docket).isDue()) {
            hunt.round(searchClock(docket));
            if (hunt.rounds() % interval == 0) {
                docket.close();
                best = docket.expense(request.goal());
                docket.open(request.goal(), proofs);
            }
            request.progress().accept(best);
        }
        finish(hunt, docket, proofs);
        ImmutableList<Offer> offers = docket.offers(request.goal());
        String reason = docket.lastDoubt()
                .map(why -> "no " + comparative() + " variant could be proved: " + why)
                .orElse("no " + comparative() + " variant was found");
        return outcome(
                reason,
                offers,
                original.premises(),
                original.whyFrozen().collect(why -> StringUtils.capitalize(why) + "."),
                hunt.cases());
    }

    /** A counterexample can rule out all that has been found, so a round follows it if there is time. */
    private void finish(Hunt hunt, Docket docket, Stop proofs) {
        boolean isOpen = true;
        for (int i = 0; i < MOST_LAST_PROOFS && isOpen; i++) {
            Stop lastChance =
                    request.clock().sooner(docket.usualTime().multipliedBy(3).dividedBy(2));
            if (!docket.close() && !lastChance.isDue()) {
                hunt.round(lastChance);
            }
            isOpen = i + 1 < MOST_LAST_PROOFS
                    && !proofs.isDue()
                    && Lists.immutable
                                    .of(request.goal(), request.goal().other())
                                    .count(goal -> docket.open(goal, proofs))
                            > 0;
        }
    }

    private boolean isOver(Hunt hunt) {
        return effort.cases().isPresent()
                ? Math.max(hunt.cases(), hunt.rounds() * FEWEST_CASES_PER_ROUND)
                        >= effort.cases().getAsLong()
                : effort.time().isEmpty() && (hunt.rounds() >= USUAL_ROUNDS || hunt.idleRounds() >= IDLE_ROUNDS);
    }

    /** It leaves time for the proof under way, and for two more. */
    private Stop searchClock(Docket docket) {
        Duration reserve = docket.usualTime().multipliedBy(5).dividedBy(2).plus(LAST_MOMENT);
        return request.clock()
                .sooner(effort.time()
                        .map(whole -> Collections.min(List.of(reserve, whole.dividedBy(2))))
                        .orElse(Duration.ZERO));
    }

    private Optimization outcome(
            String reason,
            ImmutableList<Offer> offers,
            ImmutableList<String> premises,
            ImmutableList<String> notes,
            long cases) {
        boolean isImproved = offers.anySatisfy(offer -> offer.goals().contains(request.goal()));
        return new Optimization(
                request.name(),
                Optimization.fileOf(referee.usual()),
                cpu(),
                request.contract(),
                request.goal(),
                effort.seed(),
                isImproved ? Optimization.Status.IMPROVED : Optimization.Status.UNCHANGED,
                isImproved ? "" : reason,
                Optional.of(referee.expense()),
                offers,
                offers.isEmpty() ? Lists.immutable.empty() : referee.restsOn().newWithAll(premises),
                notes,
                cases,
                effort.stop().isDue());
    }

    private String comparative() {
        return request.goal() == Goal.SPEED ? "faster" : "smaller";
    }

    private Cpu cpu() {
        return referee.usual().trial().cpu();
    }
}
