package org.z80check.kernel.diagnosis;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.z80check.base.InputException;
import org.z80check.base.Stop;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Observer;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.run.Outcome;
import org.z80check.kernel.run.Runner;

/** Runs variations on a case that is known, within one allowance of work. */
final class Experiments {
    static final long NO_FLIP = -1;

    /** In instructions, with a share for setting each case up. Each experiment interprets a whole case. */
    private static final long ALLOWANCE = 500_000;

    private static final long ALLOWANCE_ONCE_LATE = 20_000;

    private static final class TooLong extends RuntimeException {}

    private final Runner runner;
    private final long usualSteps;
    private final Stop stop;
    private long spent;

    Experiments(Runner runner, History known, Stop stop) {
        this.runner = runner;
        this.stop = stop;
        usualSteps = known.last().index();
    }

    /**
     * The branch at step {@code flipped} goes the other way. It gives nothing if the work is used up, or if the case is
     * not admitted, does not return soon, or leads somewhere that no real case need go.
     */
    Optional<Outcome> run(Case given, long flipped, Observer observer) {
        spent += runner.slots().length;
        if (spent + usualSteps > (stop.isDue() ? ALLOWANCE_ONCE_LATE : ALLOWANCE)) {
            return Optional.empty();
        }
        try {
            return runner.observe(given, new Steering(flipped, observer), null)
                    .filter(outcome -> runner.ending() == Ending.RETURNED);
        } catch (TooLong | InputException e) {
            return Optional.empty();
        }
    }

    private final class Steering implements Observer {
        private final long flipped;
        private final Observer inner;
        private long count;

        Steering(long flipped, Observer inner) {
            this.flipped = flipped;
            this.inner = inner;
        }

        @Override
        public void instruction(int address, @Nullable Form form, Behaviour behaviour) {
            inner.instruction(address, form, behaviour);
        }

        @Override
        public boolean branch(boolean holds) {
            return holds != (runner.machine().isInRoutine() && count == flipped);
        }

        @Override
        public void access(Access.Kind kind, int address, int value) {
            inner.access(kind, address, value);
        }

        @Override
        public void interrupted(int resumeAt) {
            inner.interrupted(resumeAt);
        }

        @Override
        public void executed(int address, boolean taken, int next) {
            inner.executed(address, taken, next);
            spent++;
            if (runner.machine().isInRoutine() && ++count > 2 * usualSteps + 1000) {
                throw new TooLong();
            }
        }
    }
}
