package org.z80check.optimizer.search;

import java.util.Optional;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.fuzz.Dice;
import org.z80check.optimizer.code.Code;
import org.z80check.optimizer.sift.Example;
import org.z80check.optimizer.sift.QuickMachine;

/**
 * A random walk through a window's code, which may pass through wrong code. An edit is kept by its cost plus its wrong bits. The walk
 * would settle on code that is quick and nearly right, so an example weighs more for as long as it stays wrong.
 */
final class Annealer {
    private static final int EDITS_BETWEEN_WEIGHINGS = 150;
    private static final double GROWTH = 1.2;
    private static final double DECAY = 0.8;
    private static final double HEAVIEST = 6;
    /** One step in so many is two edits, of which the first alone might not be kept. */
    private static final int DOUBLE_SHARE = 4;
    /** The examples so far are taken to be like the rest, as if so many more had been right. */
    private static final double BENEFIT_OF_DOUBT = 4;

    private static final int WORK_PER_EDIT = 14;

    private final Probe probe;
    private final QuickMachine machine;
    private final Mutator mutator;
    private final Dice dice;
    private final double temperature;
    /** In T-states, for one wrong bit in every example. */
    private final double bitWeight;

    private final double wrongWeight;
    private double[] weights = new double[0];
    private boolean isRight;
    private double cost;

    Annealer(Probe probe, Mutator mutator, Dice dice) {
        this.probe = probe;
        this.mutator = mutator;
        this.dice = dice;
        machine = probe.machine();
        // No one setting suits every routine, so each walk draws its own.
        temperature = Choices.between(1.2, 3, dice);
        bitWeight = Choices.between(5, 25, dice);
        wrongWeight = Choices.between(0.5, 6, dice);
    }

    /** The best that it finds, which may cost the same as the window does. */
    Optional<Candidate> run(Code from, long work) {
        long deadline = machine.work() + work;
        Optional<Candidate> best = Optional.empty();
        Code bestFragment = probe.window().fragment();
        double bestCost = probe.cost(bestFragment);
        Code code = from;
        double energy = 0;
        Optional<Code> equal = Optional.empty();
        for (int edits = 0; machine.work() < deadline; edits++) {
            if (edits % EDITS_BETWEEN_WEIGHINGS == 0
                    || weights.length != probe.examples().size()) {
                energy = reweigh(code);
                bestCost = probe.cost(bestFragment);
            }
            Code next = mutator.edit(dice.below(DOUBLE_SHARE) == 0 ? mutator.edit(code) : code);
            machine.charge(WORK_PER_EDIT);
            double limit = energy - temperature * StrictMath.log(Choices.fraction(dice));
            double reached = energy(next, limit);
            if (reached > limit) {
                continue;
            }
            if (isRight && cost < bestCost - 1e-9) {
                Optional<Candidate> confirmed = probe.confirm(next);
                if (confirmed.isEmpty()) {
                    continue;
                }
                best = confirmed;
                bestFragment = next;
                bestCost = cost;
                equal = Optional.empty();
                deadline = Math.max(deadline, machine.work() + work / 2);
            } else if (isRight && cost <= bestCost) {
                equal = Optional.of(next);
            }
            code = next;
            energy = reached;
        }
        return best.isPresent() ? best : equal.flatMap(probe::confirm);
    }

    private double reweigh(Code code) {
        MutableList<Example> examples = probe.examples();
        int added = examples.size() - weights.length;
        double[] old = weights;
        weights = new double[examples.size()];
        machine.load(code);
        for (int i = 0; i < weights.length; i++) {
            double weight = i < added ? 1 : old[i - added];
            weights[i] = machine.errors(examples.get(i)) != 0
                    ? Math.min(weight * GROWTH, HEAVIEST)
                    : 1 + (weight - 1) * DECAY;
        }
        return energy(code, Double.POSITIVE_INFINITY);
    }

    /** It gives up once that is past a limit, which for most edits is after an example or two. */
    private double energy(Code code, double limit) {
        MutableList<Example> examples = probe.examples();
        machine.load(code);
        int bytes = code.bytes();
        double penalty = 0;
        long worst = 0;
        long total = 0;
        for (int i = 0; i < weights.length; i++) {
            Example example = examples.get(i);
            int errors = machine.errors(example);
            long cycles = example.callCycles(machine.cycles());
            worst = Math.max(worst, cycles);
            total += cycles;
            if (errors > 0) {
                penalty += (penalty == 0 ? wrongWeight : 0) + weights[i] * bitWeight * (errors + 0.5) / weights.length;
            }
            double ahead = Math.max(1, weights.length / (i + BENEFIT_OF_DOUBT));
            if (penalty * ahead + probe.cost(worst, total * weights.length / (i + 1), bytes)
                            > limit + (i + 1 < weights.length ? 2 * temperature : 0)
                    && limit < Double.POSITIVE_INFINITY) {
                return Double.POSITIVE_INFINITY;
            }
        }
        isRight = penalty == 0;
        cost = probe.cost(worst, total, bytes);
        return cost + penalty;
    }
}
