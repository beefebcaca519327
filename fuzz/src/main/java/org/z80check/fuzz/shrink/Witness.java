package org.z80check.fuzz.shrink;

import java.util.Optional;
import org.z80check.base.Stop;
import org.z80check.emulator.machine.AbandonedCaseException;
import org.z80check.kernel.problem.Boundaries;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.RuleId;
import org.z80check.kernel.run.Failures;
import org.z80check.kernel.run.Outcome;
import org.z80check.kernel.run.Runner;

/** A failing case that changes only into others that break the same rule, on no new boundary. */
final class Witness {
    /** In T-states on the compiled path. Work is counted and not timed, so that the result repeats. */
    private static final long BUDGET = 400_000_000;

    private static final int COST_OF_A_RUN = 4_000;

    private final Runner runner;
    private final RuleId rule;
    private final Stop stop;
    private Case current;
    private long boundaries;
    private long spent;

    Witness(Runner runner, Failures.Failure failure, Stop stop) {
        this.stop = stop;
        this.runner = runner;
        rule = failure.rule();
        current = failure.witness();
        boundaries = failure.boundaries();
    }

    Runner runner() {
        return runner;
    }

    Case current() {
        return current;
    }

    Failures.Failure failure() {
        return new Failures.Failure(rule, boundaries, current);
    }

    boolean isSpent() {
        return spent > BUDGET || stop.isDue();
    }

    /** Gives the next pass a budget of its own. */
    void refresh() {
        spent = 0;
    }

    /** Moves to a case that is no less simple, if it will do. */
    boolean offer(Case candidate) {
        return offer(candidate, true);
    }

    /** A case that is not {@code simpler} will do only if it sheds a boundary. */
    boolean offer(Case candidate, boolean simpler) {
        Optional<Outcome> outcome = isSpent() ? Optional.empty() : run(candidate);
        if (outcome.isEmpty() || !outcome.get().broken().contains(rule)) {
            return false;
        }
        long now = outcome.get().boundaries();
        if (!Boundaries.isSubset(now, boundaries) || (!simpler && now == boundaries)) {
            return false;
        }
        current = runner.capture(candidate);
        boundaries = now;
        return true;
    }

    boolean alsoFails(Case other) {
        return run(other).map(outcome -> outcome.broken().contains(rule)).orElse(true);
    }

    private Optional<Outcome> run(Case candidate) {
        Optional<Outcome> outcome;
        try {
            outcome = runner.run(candidate);
        } catch (AbandonedCaseException e) {
            return Optional.empty();
        }
        long work =
                candidate.pins().isEmpty() ? runner.work() : runner.machine().cycles() * Runner.INTERPRETER_FACTOR;
        spent += COST_OF_A_RUN + (outcome.isEmpty() ? 0 : work);
        return outcome;
    }
}
