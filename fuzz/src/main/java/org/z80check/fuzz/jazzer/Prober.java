package org.z80check.fuzz.jazzer;

import java.util.Iterator;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.Stop;
import org.z80check.fuzz.Dice;
import org.z80check.fuzz.Pace;
import org.z80check.fuzz.Patience;
import org.z80check.fuzz.Sampler;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.run.Runner;
import org.z80check.kernel.run.Tally;

/** Runs a fuzzer's inputs, and the {@link Guesses} that they lead to. It needs no Jazzer. */
public final class Prober {
    private static final long MOST_SCOUTED = 2_000;
    private static final long INSTRUCTIONS_SCOUTED = 400_000;
    private static final int GUESSES_PER_INPUT = 32;

    private final Guide guide;
    private final Guesses guesses;
    private final Novelty novelty = new Novelty();
    private final Tally tally;
    private final Consumer<byte[]> keep;

    /** {@code keep} is given each guess that does something new. */
    public Prober(Sampler sampler, long seed, Tally tally, Consumer<byte[]> keep) {
        this.tally = tally;
        this.keep = keep;
        guide = new Guide(sampler);
        guesses = new Guesses(new InputCodec(sampler.space()).length(), new Dice(seed, -2));
    }

    /** Follows comparisons from some inputs for a moment, while the workers' JVMs are still starting. */
    public void scout(ImmutableList<byte[]> inputs, Pace pace, long mostCases, Stop stop) {
        long end = tally.cases() + Math.min(mostCases, Math.min(MOST_SCOUTED, INSTRUCTIONS_SCOUTED / pace.cost()));
        Patience patience = new Patience();
        Iterator<byte[]> fresh = inputs.iterator();
        for (int fruitless = 0; tally.cases() < end && !stop.isDue(); ) {
            Optional<byte[]> guess =
                    fruitless < GUESSES_PER_INPUT || !fresh.hasNext() ? guesses.next() : Optional.empty();
            if (guess.isEmpty() && !fresh.hasNext()) {
                return;
            }
            byte[] input = guess.orElseGet(fresh::next);
            Case given = explore(input, novelty);
            boolean novel = novelty.take();
            if (novel && guess.isPresent()) {
                keep.accept(input);
            }
            fruitless = novel || guess.isEmpty() ? 0 : fruitless + 1;
            if (!patience.survives(runner(given))) {
                return;
            }
        }
    }

    Case run(byte[] input, Feedback feedback) {
        Case given = explore(input, novelty, feedback);
        novelty.take();
        return given;
    }

    /** Runs the next guess, if one is waiting. */
    void guess() {
        guesses.next().ifPresent(guess -> {
            explore(guess, novelty);
            if (novelty.take()) {
                keep.accept(guess);
            }
        });
    }

    Runner runner(Case given) {
        return guide.runners().of(given);
    }

    private Case explore(byte[] input, Feedback... listeners) {
        Case given = guide.decode(input);
        guide.explore(given, listeners);
        guesses.add(input, guide.mismatches());
        tally.run(runner(given), given);
        return given;
    }
}
