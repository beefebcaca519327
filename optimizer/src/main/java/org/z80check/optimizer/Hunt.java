package org.z80check.optimizer;

import java.util.HashSet;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.z80check.analysis.result.Effort;
import org.z80check.base.Stop;
import org.z80check.fuzz.Dice;
import org.z80check.optimizer.code.Code;
import org.z80check.optimizer.code.Confines;
import org.z80check.optimizer.code.Instruction;
import org.z80check.optimizer.code.Line;
import org.z80check.optimizer.lift.Original;
import org.z80check.optimizer.referee.Ruling;
import org.z80check.optimizer.search.Candidate;
import org.z80check.optimizer.search.Front;
import org.z80check.optimizer.search.Goal;
import org.z80check.optimizer.search.Lesson;
import org.z80check.optimizer.search.Plainer;
import org.z80check.optimizer.search.Quest;
import org.z80check.optimizer.search.Terrain;
import org.z80check.optimizer.sift.Example;
import org.z80check.optimizer.sift.Occasion;
import org.z80check.optimizer.sift.QuickMachine;
import org.z80check.optimizer.sift.Score;
import org.z80check.optimizer.sift.Sieve;

/** The search, in rounds. Each is a function of the seed, its number and what came before, whatever the threads. */
final class Hunt {
    private static final int QUESTS_PER_ROUND = 8;
    /** For one quest, in {@link QuickMachine#work}. */
    private static final long FIRST_WORK = 300_000;

    private static final long MOST_WORK = 3_000_000;
    private static final int ROUNDS_TO_SETTLE = 5;
    private static final int MOST_LESSONS = 24;
    /** One quest in so many is for the other goal. */
    private static final int OTHER_GOAL_SHARE = 8;

    private final Original original;
    private final Goal goal;
    private final Effort effort;
    private final MutableList<Code> proved = Lists.mutable.empty();
    private final Set<Code> rejected = new HashSet<>();
    private Confines confines;
    private ImmutableList<Example> examples;
    private ImmutableList<Lesson> lessons = Lists.immutable.empty();
    private Front front = new Front();
    /** Once the search has settled, half of it starts again from the original, since another way down may end lower. */
    private Optional<Front> afresh = Optional.empty();

    private int lastGain;
    private int lastGainAfresh;
    private int rounds;
    private long cases;

    Hunt(Original original, Confines confines, Goal goal, Effort effort) {
        this.original = original;
        this.confines = confines;
        this.goal = goal;
        this.effort = effort;
        // The rare calls were recorded last, and quests work with the first.
        examples = original.examples()
                .toList()
                .shuffleThis(new Random(effort.seed()))
                .toImmutable();
        proved.add(original.code());
        sift();
    }

    int rounds() {
        return rounds;
    }

    int idleRounds() {
        return rounds - lastGain;
    }

    long cases() {
        return cases;
    }

    /** Of code that is right. A proof may allow more than the examples do, and it then counts as the slowest. */
    Score score(Code code) {
        return sieve().confirm(code).orElse(new Score(Long.MAX_VALUE, 0, code.bytes(), 0));
    }

    /** The best, as it would be offered. */
    Candidate nominee(Goal wanted) {
        Candidate best = front.best(wanted);
        Candidate plain = proved.contains(best.code()) ? best : new Plainer(sieve(), confines).of(best);
        return rejected.contains(plain.code()) ? best : plain;
    }

    /** The first rounds are short, since the easy gains come soon and each round builds on the last. */
    void round(Stop stop) {
        Terrain terrain = new Terrain(confines, original.names(), original.callees(), examples, lessons);
        long work = Math.min(MOST_WORK, FIRST_WORK * (1 + rounds));
        // A run that the clock ends does not repeat anyway, so it may have work for any number of cores.
        int quests = effort.time().isPresent() ? Math.max(QUESTS_PER_ROUND, 2 * effort.threads()) : QUESTS_PER_ROUND;
        long first = (long) rounds++ * quests;
        ImmutableList<Quest.Haul> hauls = effort.forEach(
                "searching",
                Lists.immutable.fromStream(
                        LongStream.range(first, first + quests).boxed()),
                number -> new Quest(
                                isAfresh(number) ? terrain.withoutLessons() : terrain,
                                isAfresh(number) ? afresh.orElseThrow() : front,
                                number % OTHER_GOAL_SHARE == OTHER_GOAL_SHARE - 1 ? goal.other() : goal,
                                new Dice(~effort.seed(), number))
                        .run(work, stop));
        afresh.ifPresent(own -> lastGainAfresh =
                gains(own, hauls.selectWithIndex((haul, i) -> isAfresh(first + i))) ? rounds : lastGainAfresh);
        lastGain = gains(front, hauls) ? rounds : lastGain;
        if (rounds - Math.max(lastGain, lastGainAfresh) >= ROUNDS_TO_SETTLE) {
            afresh = Optional.of(sifted(Lists.mutable.of(original.code())));
            lastGainAfresh = rounds;
        }
        lessons = hauls.flatCollect(Quest.Haul::lessons).newWithAll(lessons).take(MOST_LESSONS);
        examples = hauls.flatCollect(Quest.Haul::objectors).newWithAll(examples).distinct();
        cases += hauls.sumOfLong(Quest.Haul::cases);
    }

    private boolean isAfresh(long quest) {
        return afresh.isPresent() && quest % 2 == 0;
    }

    /** Adds what quests have found, and tells whether the best has got better. */
    private boolean gains(Front own, ImmutableList<Quest.Haul> hauls) {
        Score before = own.best(goal).score();
        hauls.flatCollect(Quest.Haul::candidates)
                .reject(each -> rejected.contains(each.code()))
                .each(own::add);
        return goal.isGain(before, own.best(goal).score());
    }

    /** Takes a proof's word on some code, so that the search is not misled in that way again. */
    void learn(Code code, Ruling ruling) {
        if (ruling instanceof Ruling.Proved right) {
            proved.add(code);
            examples = right.extremes()
                    .flatCollect(each -> original.examples(each).take(1))
                    .newWithAll(examples);
        } else if (ruling instanceof Ruling.Refuted wrong) {
            add(wrong.counterexamples());
        }
        if (!(ruling instanceof Ruling.Proved)) {
            rejected.add(code);
            if (sieve().confirm(code).isPresent()) {
                narrow(code, ruling instanceof Ruling.Misfit);
            }
        }
        sift();
    }

    void add(ImmutableList<Occasion> occasions) {
        examples = occasions.flatCollect(original::examples).newWithAll(examples);
        sift();
    }

    /** No example tells what is wrong with it, so some of what it has changed is kept from now on: the loops first, which proofs follow in step. */
    private void narrow(Code code, boolean isMisfit) {
        Code old = original.code();
        if (isMisfit && code.bytes() > old.bytes()) {
            confines = confines.atMost(old.bytes());
            return;
        }
        MutableIntList intact =
                code.instructions().select(old.instructions()::contains).collectInt(Instruction::origin);
        MutableIntList provable = proved.getLast().instructions().collectInt(Instruction::origin);
        MutableIntList changed = provable.select(origin -> origin != Line.FRESH
                        && !intact.contains(origin)
                        && !confines.kept().contains(origin))
                .distinct();
        IntList loops = changed.select(
                origin -> old.closesLoop(old.lines().indexOf(old.instructions().get(origin))));
        confines = confines.keeping(
                loops.notEmpty() ? loops : changed.select(origin -> changed.indexOf(origin) <= changed.size() / 2));
        // What was found beside it most likely has the same fault.
        front = new Front();
        lessons = Lists.immutable.empty();
    }

    private void sift() {
        front = sifted(stillAllowed(front).withAll(proved));
        afresh = afresh.map(own -> sifted(stillAllowed(own).with(original.code())));
    }

    private MutableList<Code> stillAllowed(Front own) {
        return own.all()
                .collect(Candidate::code)
                .reject(rejected::contains)
                .flatCollect(code -> confines.admit(code).stream().toList());
    }

    private Front sifted(MutableList<Code> codes) {
        Sieve sieve = sieve();
        Front right = new Front();
        codes.each(code -> sieve.confirm(code).ifPresent(score -> right.add(new Candidate(code, score))));
        return right;
    }

    private Sieve sieve() {
        return new Sieve(new QuickMachine(), examples, original.code());
    }
}
