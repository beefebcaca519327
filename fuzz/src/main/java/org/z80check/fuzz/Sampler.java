package org.z80check.fuzz;

import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.run.Case;
import org.z80check.spec.run.Runner;
import org.z80check.spec.run.Unusable;

/** Draws inputs that meet the contract's requirements, however few do. Threads share one. */
public final class Sampler {
    private static final int PLAIN_DRAWS = 12;
    private static final int CLIMBS_FOR_A_FIRST_CASE = 200;

    private final Binding binding;
    private final InputSpace space;
    private final Climber repair;
    private final BooleanSupplier stopped;
    private final long[] anchor;

    /** {@code solver} is asked for an admitted case if searching finds none. It gives nothing if it finds none either. */
    public Sampler(Binding binding, Supplier<Optional<Case>> solver) {
        this(binding, solver, () -> false);
    }

    /** Once it is {@code stopped}, searches for inputs give up, and so do cases that run for very long. */
    public Sampler(Binding binding, Supplier<Optional<Case>> solver, BooleanSupplier stopped) {
        this.binding = binding;
        this.stopped = stopped;
        if (binding.usual().admits().is(0)) {
            throw Unusable.nothingAdmitted(binding.contract(), true);
        }
        space = new InputSpace(binding);
        repair = new Climber(binding, space, binding.usual().admits(), new Distance());
        Runner runner = newRunner();
        Dice dice = new Dice(0, 0);
        boolean found = false;
        for (int i = 0; i < CLIMBS_FOR_A_FIRST_CASE && !found && (i == 0 || !isStopped()); i++) {
            space.drawPointedly(runner.machine(), dice);
            found = repair.climb(runner.machine(), dice);
        }
        if (!found && !solver.get().map(runner::load).orElse(false)) {
            throw Unusable.nothingAdmitted(binding.contract(), false);
        }
        anchor = space.save(runner.slots());
    }

    public Binding binding() {
        return binding;
    }

    public InputSpace space() {
        return space;
    }

    /** A case that the contract admits. */
    public Case anyCase() {
        Runner runner = newRunner();
        space.restore(anchor, runner.slots());
        return runner.capture(0);
    }

    /** A runner with the room that a {@link Climber} needs. */
    public Runner newRunner() {
        return newRunner(1);
    }

    Runner newRunner(int spareSlots) {
        Runner runner = new Runner(binding, spareSlots);
        runner.machine().abandonLongCasesWhen(stopped);
        return runner;
    }

    boolean isStopped() {
        return stopped.getAsBoolean();
    }

    /** Fills the runner's slots, and says whether the contract admits them in the runner's layout. */
    public boolean draw(Runner runner, Dice dice, boolean evenly) {
        for (int attempt = 0; attempt < PLAIN_DRAWS; attempt++) {
            if (evenly) {
                space.drawEvenly(runner.machine(), dice);
            } else {
                space.drawPointedly(runner.machine(), dice);
            }
            if (runner.admits()) {
                return true;
            }
        }
        return repair(runner, dice);
    }

    /** Changes the inputs in the slots until the contract admits them, and says whether it does. */
    public boolean repair(Runner runner, Dice dice) {
        if (repair.climb(runner.machine(), dice) && runner.admits()) {
            return true;
        }
        space.restore(anchor, runner.slots());
        for (int i = 0; i < PLAIN_DRAWS; i++) {
            long[] before = space.save(runner.slots());
            space.mutate(runner.slots(), dice);
            if (!runner.admits()) {
                space.restore(before, runner.slots());
            }
        }
        return runner.admits();
    }
}
