package org.z80check.optimizer;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.Stop;
import org.z80check.base.Threads;
import org.z80check.optimizer.code.Code;
import org.z80check.optimizer.code.Immediate;
import org.z80check.optimizer.code.Instruction;
import org.z80check.optimizer.code.OperandText;
import org.z80check.optimizer.lift.Original;
import org.z80check.optimizer.referee.Referee;
import org.z80check.optimizer.referee.Ruling;
import org.z80check.optimizer.result.Expense;
import org.z80check.optimizer.result.Offer;
import org.z80check.optimizer.search.Candidate;
import org.z80check.optimizer.search.Goal;
import org.z80check.optimizer.sift.Score;
import org.z80check.optimizer.text.Rendition;

/** The proofs of a run: those under way beside the search, and what the finished ones have shown. */
final class Docket {
    private static final Duration SHORTEST_PATIENCE = Duration.ofSeconds(2);
    private static final int PATIENCE_IN_PROOFS = 4;

    private final Referee referee;
    private final Original original;
    private final Hunt hunt;
    private final boolean isTimed;
    private final Set<Code> heard = new HashSet<>();
    private final MutableList<CompletableFuture<Hearing>> pending = Lists.mutable.empty();
    private final MutableList<Winner> winners = Lists.mutable.empty();
    private Duration usualTime;
    private Optional<String> lastDoubt = Optional.empty();

    private record Hearing(Candidate candidate, Rendition text, Ruling ruling, Duration time) {}

    /** A variant that has been proved. */
    private record Winner(Candidate candidate, Rendition text, Ruling.Proved proof) {}

    Docket(Referee referee, Original original, Hunt hunt, boolean isTimed, Duration firstProof) {
        this.referee = referee;
        this.original = original;
        this.hunt = hunt;
        this.isTimed = isTimed;
        usualTime = firstProof;
    }

    /** What a proof has been taking. */
    Duration usualTime() {
        return usualTime;
    }

    /** Why the last variant that was neither proved nor refuted was not. */
    Optional<String> lastDoubt() {
        return lastDoubt;
    }

    /** Starts on the best candidate for a goal, and tells whether that was still to be heard. */
    boolean open(Goal goal, Stop stop) {
        Candidate candidate = hunt.nominee(goal);
        boolean isWorthIt = winners.collect(winner -> winner.candidate().code())
                        .with(original.code())
                        .allSatisfy(known -> goal.isGain(hunt.score(known), candidate.score()))
                && heard.add(candidate.code());
        // With a clock, one hopeless proof must not take the time of all the others.
        Stop own = isTimed ? stop.orAfter(SHORTEST_PATIENCE.plus(usualTime.multipliedBy(PATIENCE_IN_PROOFS))) : stop;
        return isWorthIt && pending.add(CompletableFuture.supplyAsync(() -> hear(candidate, own), Threads.POOL));
    }

    /** Waits for those under way, and tells whether all have succeeded. */
    boolean close() {
        MutableList<Hearing> hearings = pending.collect(Threads::await);
        for (Hearing hearing : hearings) {
            hunt.learn(hearing.candidate().code(), hearing.ruling());
            if (hearing.ruling() instanceof Ruling.Proved proof) {
                winners.add(new Winner(hearing.candidate(), hearing.text(), proof));
                usualTime = hearing.time();
            } else if (hearing.ruling() instanceof Ruling.Misnamed) {
                lastDoubt = Optional.of("a label in it that must stay would stand for something else");
            } else if (hearing.ruling() instanceof Ruling.Misfit misfit) {
                lastDoubt = Optional.of(misfit.reason());
            } else if (hearing.ruling() instanceof Ruling.Undecided doubt) {
                lastDoubt = Optional.of(doubt.reason());
            }
        }
        pending.clear();
        return hearings.allSatisfy(hearing -> hearing.ruling() instanceof Ruling.Proved);
    }

    /** Of the best so far, or else of the original. */
    Expense expense(Goal goal) {
        return best(goal).map(winner -> winner.proof().expense()).orElseGet(referee::expense);
    }

    /** The best for a goal first, and then the best for the other if that is another. */
    ImmutableList<Offer> offers(Goal goal) {
        Optional<Winner> first = best(goal);
        Optional<Winner> second = best(goal.other());
        return Lists.immutable
                .fromStream(Stream.of(first, second).flatMap(Optional::stream).distinct())
                .collect(winner -> new Offer(
                        Lists.immutable
                                .of(goal, goal.other())
                                .select(each -> winner.equals((each == goal ? first : second).orElse(null))),
                        winner.proof().expense(),
                        winner.text(),
                        winner.proof().grounds(),
                        winner.proof().restsOn(),
                        droppedNames(winner.candidate().code())));
    }

    /** Where a loop has no bound, only the examples can tell which is quicker. */
    private Optional<Winner> best(Goal goal) {
        BiFunction<Expense, Score, Score> proven = (expense, score) -> new Score(
                referee.expense().cycles().max().isPresent() ? expense.worst() : score.worst(),
                score.mean(),
                expense.bytes(),
                score.novelty());
        Score before = proven.apply(referee.expense(), hunt.score(original.code()));
        Function<Winner, Score> score = winner -> proven.apply(
                winner.proof().expense(), hunt.score(winner.candidate().code()));
        return winners.stream()
                .min(Comparator.comparing(score, goal.order()))
                .filter(winner -> goal.isGain(before, score.apply(winner)));
    }

    private Hearing hear(Candidate candidate, Stop stop) {
        long started = System.nanoTime();
        Rendition text = original.scribe().write(candidate.code(), false);
        Ruling ruling = referee.judge(text, candidate.code(), stop);
        if (ruling instanceof Ruling.Misnamed) {
            text = original.scribe().write(candidate.code(), true);
            ruling = referee.judge(text, candidate.code(), stop);
        }
        return new Hearing(candidate, text, ruling, Duration.ofNanos(System.nanoTime() - started));
    }

    private ImmutableList<String> droppedNames(Code code) {
        Function<Code, ImmutableList<String>> names = lines -> lines.instructions()
                .flatCollect(each -> List.of(each.first(), each.second()))
                .select(Immediate::isNamed)
                .flatCollect(value ->
                        OperandText.names(original.names().get(value.name()).text()))
                .withAll(lines.instructions()
                        .collect(Instruction::target)
                        .collectIf(
                                target -> target != null && original.callees().containsKey(target),
                                target -> original.scribe().nameOf(requireNonNull(target))))
                .distinct()
                .toImmutable();
        return names.apply(original.code())
                .newWithoutAll(names.apply(code))
                .newWithoutAll(original.territory().program().undefinedNames());
    }
}
