package org.z80check.fuzz;

import org.z80check.emulator.machine.AbandonedCaseException;
import org.z80check.emulator.machine.Observer;
import org.z80check.emulator.machine.Trial;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.run.Runner;

/**
 * How costly a routine's cases are, judged from a few fixed ones and never from the clock, so that runs repeat.
 *
 * @param cost about the instructions that one case runs
 */
public record Pace(long cost) {
    private static final int PROBES = 8;
    private static final int CYCLES_PER_INSTRUCTION = 8;
    private static final long INSTRUCTIONS_BY_DEFAULT = 150_000_000;
    private static final long INSTRUCTIONS_PER_BATCH = 1_000_000;
    private static final long LONGEST_PROBE = 50_000;
    private static final long SLOW = 200;

    /** No count or size of batch is any smaller for cases that are slower than this. */
    private static final long GIVEN_UP = 400_000;

    public static Pace of(Sampler sampler) {
        Runner runner = sampler.newRunner();
        Dice dice = new Dice(0, 1);
        long[] instructions = new long[1];
        Observer counter = new Observer() {
            @Override
            public void executed(int address, boolean taken, int next) {
                if (++instructions[0] > GIVEN_UP) {
                    throw new AbandonedCaseException();
                }
            }
        };
        int probes = 0;
        long work = 0;
        for (; probes < PROBES && instructions[0] < LONGEST_PROBE; probes++) {
            long before = instructions[0];
            if (sampler.draw(runner, dice, true)) {
                probe(runner, runner.capture(dice.garbageSeed()), counter);
                long own = runner.work() - runner.modelWork();
                work += (instructions[0] - before)
                        * Math.max(1, own / Math.max(1, runner.machine().cycles()));
                work += runner.modelWork() / CYCLES_PER_INSTRUCTION;
            }
        }
        Trial trial = runner.harness().trial();
        long harness =
                trial.computeSteps() / 16 * (trial.wiring().interludes().isEmpty() ? 1 : Runner.INTERPRETER_FACTOR);
        int refused = 0;
        for (int i = 0; i < PROBES; i++) {
            sampler.space().drawEvenly(runner.machine(), dice);
            refused += runner.admits() ? 0 : 1;
        }
        // Where the problem admits few inputs, finding them is most of the work.
        return new Pace(Math.max(1, work / probes + harness * (refused == PROBES ? 50 : 1)));
    }

    /** A probe that is given up has still shown that cases are slow. */
    private static void probe(Runner runner, Case given, Observer counter) {
        try {
            runner.observe(given, counter, null);
        } catch (AbandonedCaseException e) {
            // Its instructions so far have been counted.
        }
    }

    public long defaultCases() {
        return Math.max(1_000, Math.min(1_000_000, INSTRUCTIONS_BY_DEFAULT / cost));
    }

    /** For each of some errands that come before a proof. Only slow cases are rationed. */
    public int share(int errands) {
        return cost < SLOW
                ? Integer.MAX_VALUE
                : (int) Math.max(2, INSTRUCTIONS_PER_BATCH / cost / Math.max(1, errands));
    }

    public int batchSize() {
        return (int) Math.max(8, Math.min(8192, INSTRUCTIONS_PER_BATCH / cost));
    }
}
