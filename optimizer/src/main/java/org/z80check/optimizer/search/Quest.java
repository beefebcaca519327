package org.z80check.optimizer.search;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.Stop;
import org.z80check.fuzz.Dice;
import org.z80check.optimizer.code.Code;
import org.z80check.optimizer.code.Instruction;
import org.z80check.optimizer.code.Opcode;
import org.z80check.optimizer.code.Traffic;
import org.z80check.optimizer.sift.Example;
import org.z80check.optimizer.sift.QuickMachine;
import org.z80check.optimizer.sift.Score;
import org.z80check.optimizer.sift.Sieve;
import org.z80check.optimizer.sift.Window;

/** One thread's search from one candidate, for a fixed amount of work. It is a function of its dice. */
public final class Quest {
    private static final int TRIES_PER_REWRITE = 24;
    private static final int WORK_PER_TURN = 200;
    /** In lines. Longer code is searched only a window at a time. */
    private static final int LONGEST_WHOLE = 22;

    /** It searches with so many, and tries only its results on the rest. */
    private static final int WORKING_EXAMPLES = 260;

    private static final int WORK_PER_LINE = 6;

    private final Terrain terrain;
    private final Tariff tariff;
    private final Dice dice;
    private final QuickMachine machine = new QuickMachine();
    private final Sieve sieve;
    private final Tidying tidying;
    private final ImmutableList<Function<Code, Optional<Code>>> rewrites;
    private final Front found = new Front();
    private final MutableList<Lesson> lessons = Lists.mutable.empty();
    private Candidate current;

    /** What it has found, the edits that paid, the latest first, and the examples that it should have had. */
    public record Haul(
            ImmutableList<Candidate> candidates,
            ImmutableList<Lesson> lessons,
            ImmutableList<Example> objectors,
            long cases) {}

    public Quest(Terrain terrain, Front front, Goal goal, Dice dice) {
        this.terrain = terrain;
        tariff = Tariff.draw(goal, dice);
        this.dice = dice;
        current = front.parent(tariff, dice);
        sieve = new Sieve(
                machine,
                terrain.examples().take(WORKING_EXAMPLES),
                terrain.confines().original());
        tidying = new Tidying(terrain, sieve, tariff);
        FlowRewrites flow = new FlowRewrites(terrain, dice);
        OperandRewrites operands = new OperandRewrites(flow);
        rewrites = Lists.immutable.withAll(List.<Function<Code, Optional<Code>>>of(
                flow::move,
                flow::bringTogether,
                flow::bringTogether,
                flow::relocate,
                flow::copyTail,
                flow::shareTail,
                flow::unroll,
                flow::repeatInOne,
                flow::inline,
                operands::intoRegister,
                operands::throughPointer,
                code -> Optional.of(
                        Renaming.within(code, dice.below(code.size()), terrain.repertoire(), Traffic.MAIN, dice))));
    }

    public Haul run(long work, Stop stop) {
        current = new Candidate(current.code(), sieve.confirm(current.code()).orElseThrow());
        offer(current.code(), Code.EMPTY, terrain.lessons());
        long[] spent = new long[3];
        // Of the work, for rewrites, enumeration and annealing. Long code gains most by rewrites.
        double[] shares = {current.code().size() / 15.0, 0.6, Choices.between(1, 10, dice)};
        while (machine.work() < work && !stop.isDue()) {
            int way = IntStream.range(0, spent.length)
                    .boxed()
                    .min(Comparator.comparingDouble(i -> spent[i] / shares[i]))
                    .orElseThrow();
            long before = machine.work();
            switch (way) {
                case 0 -> rewrite();
                case 1 -> enumerate(work);
                default -> anneal(work);
            }
            machine.charge(WORK_PER_TURN);
            spent[way] += machine.work() - before;
        }
        return haul();
    }

    private Haul haul() {
        Sieve whole = new Sieve(machine, terrain.examples(), terrain.confines().original());
        MutableList<Candidate> right = Lists.mutable.empty();
        MutableList<Example> objectors = Lists.mutable.empty();
        for (Candidate each : found.unbeaten().with(current).distinct()) {
            whole.confirm(each.code())
                    .ifPresentOrElse(
                            score -> right.add(new Candidate(each.code(), score)),
                            () -> objectors.add(whole.objector()));
        }
        return new Haul(right.toImmutable(), lessons.toImmutable(), objectors.toImmutable(), machine.runs());
    }

    private void rewrite() {
        Function<Code, Optional<Code>> rewrite = Choices.one(rewrites, dice);
        for (int tries = 0; tries < TRIES_PER_REWRITE; tries++) {
            machine.charge((long) WORK_PER_LINE * current.code().size());
            // Tidying may bring it back within its size.
            Optional<Code> code = rewrite.apply(current.code())
                    .flatMap(terrain.confines().atMost(2 * terrain.confines().mostBytes())::admit)
                    .filter(each ->
                            !each.equals(current.code()) && sieve.estimate(each).isPresent());
            if (code.isPresent()) {
                offer(code.get(), current.code(), lessons);
                return;
            }
        }
    }

    private void enumerate(long work) {
        probe(dice.below(8) == 0 ? LONGEST_WHOLE : 1 + dice.below(dice.below(4) == 0 ? 12 : 5))
                .ifPresent(probe -> Enumerator.improve(
                                probe, palette(probe), terrain.repertoire(), tariff.goal(), (long)
                                        Choices.between(work / 300.0, work / 4.0, dice))
                        .ifPresent(better -> learn(probe, better)));
    }

    private void anneal(long work) {
        int size = current.code().size();
        probe(size <= LONGEST_WHOLE && dice.below(2) == 0 ? size : 3 + dice.below(12))
                .ifPresent(probe -> {
                    Code fragment = probe.window().fragment();
                    // Now and then it starts from nothing, to find a way that is no edit of this one.
                    Code from = dice.below(6) == 0
                            ? Code.of(fragment.lines()
                                    .select(line -> line instanceof Instruction each
                                            && (each.opaque()
                                                    || (each.is(Opcode.Control.RETURN)
                                                            && !each.opcode().isConditional()))))
                            : fragment;
                    new Annealer(probe, new Mutator(probe, palette(probe), terrain.repertoire(), dice), dice)
                            .run(from, (long) (Choices.between(work / 20.0, work / 1.5, dice)
                                    * Math.min(1, fragment.size() / 10.0)))
                            .ifPresent(better -> learn(probe, better));
                });
    }

    /** On a window of about so many lines. */
    private Optional<Probe> probe(int lines) {
        Code code = current.code();
        for (int tries = 0; tries < TRIES_PER_REWRITE; tries++) {
            int start = lines >= code.size() ? 0 : dice.below(code.size() + lines / 2) - lines / 2;
            int length = tries < TRIES_PER_REWRITE / 2 ? lines : 1 + dice.below(lines);
            Optional<Window> window =
                    Window.of(code, Math.max(0, start), Math.max(1, Math.min(code.size(), start + length)));
            machine.charge(code.size());
            if (window.isPresent()) {
                return Optional.of(new Probe(
                                dice.below(2) == 0 ? narrowed(window.get()) : window.get(),
                                sieve,
                                terrain.confines(),
                                tariff,
                                dice))
                        .filter(probe -> probe.examples().notEmpty());
            }
        }
        return Optional.empty();
    }

    /** Moves some instructions out to either side. Two computations are often interleaved, and each is far easier to improve alone. */
    private Window narrowed(Window start) {
        Window window = start;
        for (int tries = 0; tries < start.to() - start.from() && window.to() - window.from() > 2; tries++) {
            int index = window.from() + dice.below(window.to() - window.from());
            boolean up = dice.below(2) == 0;
            if (window.whole().get(index) instanceof Instruction each
                    && each.is(Opcode.Control.ONWARD)
                    && (each.opcode().traffic().usesMemory() || dice.below(3) == 0)) {
                Code moved = window.whole().move(index, index + 1, up ? window.from() : window.to() - 1);
                machine.charge((long) WORK_PER_LINE * moved.size());
                if (sieve.estimate(moved)
                        .filter(score -> tariff.cost(score)
                                <= tariff.cost(sieve.estimate(start.whole()).orElseThrow()))
                        .flatMap(unused -> sieve.confirm(moved))
                        .isPresent()) {
                    window = Window.of(moved, window.from() + (up ? 1 : 0), window.to() - (up ? 0 : 1))
                            .orElse(window);
                }
            }
        }
        return window;
    }

    private Palette palette(Probe probe) {
        return new Palette(terrain, probe.window(), probe.examples(), machine, dice);
    }

    private void learn(Probe probe, Candidate better) {
        boolean pays = tariff.cost(better.score()) < tariff.cost(current.score()) - 0.1;
        if (pays) {
            Lesson.between(probe.window().whole(), better.code()).ifPresent(lesson -> lessons.add(0, lesson));
        }
        offer(better.code(), pays ? Code.EMPTY : current.code(), lessons);
    }

    /** A small loss is taken now and then, since it may lead to a gain. */
    private void offer(Code untidy, Code tidy, ListIterable<Lesson> known) {
        double loss = -StrictMath.log(Choices.fraction(dice));
        terrain.confines()
                .admit(tidying.tidy(untidy, tidy, known))
                .filter(code -> mayBeOfUse(code, loss))
                .ifPresent(code -> sieve.confirm(code).ifPresent(score -> {
                    Candidate candidate = new Candidate(code, score);
                    found.add(candidate);
                    current = tariff.cost(score) <= tariff.cost(current.score()) + loss ? candidate : current;
                }));
    }

    private boolean mayBeOfUse(Code code, double loss) {
        Score own = sieve.estimate(current.code()).orElseThrow();
        return !code.equals(current.code())
                && sieve.estimate(code)
                        .filter(score -> tariff.cost(score) <= tariff.cost(own) + loss
                                || score.worst() < own.worst()
                                || score.bytes() < own.bytes())
                        .isPresent();
    }
}
