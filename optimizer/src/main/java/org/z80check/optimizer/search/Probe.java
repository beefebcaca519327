package org.z80check.optimizer.search;

import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.fuzz.Dice;
import org.z80check.optimizer.code.Code;
import org.z80check.optimizer.code.Confines;
import org.z80check.optimizer.sift.Example;
import org.z80check.optimizer.sift.QuickMachine;
import org.z80check.optimizer.sift.Score;
import org.z80check.optimizer.sift.Sieve;
import org.z80check.optimizer.sift.Visits;
import org.z80check.optimizer.sift.Window;

/** A window's examples, and the judging of replacements for it. An example that the whole routine finds against one joins them. */
final class Probe {
    private static final int FIRST_EXAMPLES = 14;
    private static final int MOST_VISITS = 40;

    private final Window window;
    private final Sieve sieve;
    private final Confines confines;
    private final Tariff tariff;
    private final Dice dice;
    private final MutableList<Example> examples = Lists.mutable.empty();
    private final double scale;

    Probe(Window window, Sieve sieve, Confines confines, Tariff tariff, Dice dice) {
        this.window = window;
        this.sieve = sieve;
        this.confines = confines;
        this.tariff = tariff;
        this.dice = dice;
        for (int i = 0; i < 4 * FIRST_EXAMPLES && examples.size() < FIRST_EXAMPLES; i++) {
            Example call = i < FIRST_EXAMPLES / 2 && i < sieve.few().size()
                    ? sieve.few().get(i)
                    : Choices.one(sieve.all(), dice);
            examples.addAllIterable(Visits.of(sieve.machine(), window, call, 2, dice));
        }
        long once =
                window.fragment().instructions().sumOfInt(each -> each.opcode().cycles());
        scale = tariff.goal() == Goal.SIZE
                ? 1
                : Math.max(
                        1,
                        examples.collectLong(each -> each.cycles() * each.repeats())
                                        .maxIfEmpty(0)
                                / (double) Math.max(1, once));
    }

    Window window() {
        return window;
    }

    QuickMachine machine() {
        return sieve.machine();
    }

    /** There are none if no call comes there. */
    MutableList<Example> examples() {
        return examples;
    }

    /** In T-states for each pass, so that an edit weighs the same in a loop. {@code total} is over all the examples. */
    double cost(long worst, long total, int bytes) {
        return tariff.cost(worst / scale, (double) total / examples.size() / scale, bytes);
    }

    /** It is infinite for code that gets one wrong. */
    double cost(Code fragment) {
        QuickMachine machine = machine();
        machine.load(fragment);
        long worst = 0;
        long total = 0;
        for (int i = 0; i < examples.size(); i++) {
            Example example = examples.get(i);
            if (machine.errors(example) != 0) {
                return Double.POSITIVE_INFINITY;
            }
            worst = Math.max(worst, example.callCycles(machine.cycles()));
            total += example.callCycles(machine.cycles());
        }
        return cost(worst, total, fragment.bytes());
    }

    /** The whole routine with a replacement, if that is right on all of its examples. */
    Optional<Candidate> confirm(Code fragment) {
        return confines.admit(window.with(fragment)).flatMap(code -> {
            Optional<Score> score = sieve.confirm(code);
            if (score.isEmpty()) {
                ImmutableList<Example> visits = Visits.of(machine(), window, sieve.objector(), MOST_VISITS, dice);
                machine().load(fragment);
                visits.detectOptional(visit -> machine().errors(visit) != 0).ifPresent(visit -> examples.add(0, visit));
            }
            return score.map(found -> new Candidate(code, found));
        });
    }
}
