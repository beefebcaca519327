package org.z80check.emulator.compile;

import java.util.Optional;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.primitive.ImmutableIntIntMap;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.machine.Edge;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.Trial;

/** Runs a trial on the interpreter until it is worth compiling, then as bytecode. Threads share one. */
public final class TieredTrial {
    /** Interpreting this many instructions costs about as much as compiling a routine. */
    private static final long FIRST_PATIENCE = 80_000;

    private final Trial trial;
    private final Footprint footprint = new Footprint();
    private final long workPerCase;
    private volatile @Nullable CompiledTrial compiled;
    private long patience = FIRST_PATIENCE;
    private long work;
    private boolean stale;

    public TieredTrial(Trial trial) {
        this.trial = trial;
        // An instruction is about 32 steps of a tape.
        workPerCase = trial.computeSteps() / 32;
    }

    /** Runs one case. The machine must be using this trial's memory, and hold the inputs in its slots. */
    public Ending run(Machine machine, long seed) {
        CompiledTrial code = compiled;
        if (code != null) {
            machine.begin(seed);
            Ending ending = code.run(machine);
            if (ending != null) {
                return ending;
            }
        }
        return interpret(machine, seed, IntIntMaps.immutable.empty());
    }

    /** Whether compiled code is at hand, and finds that the case does not return in time. {@link Machine#setUpCycles} is then 0 unless a set-up returned. */
    public boolean isKnownToTimeOut(Machine machine, long seed) {
        CompiledTrial code = compiled;
        machine.begin(seed);
        machine.setCycles(0);
        machine.endSetUp();
        return code != null && code.run(machine) == Ending.TIMEOUT;
    }

    /** Runs one case on the interpreter, with some garbage pinned. */
    public Ending interpret(Machine machine, long seed, ImmutableIntIntMap pins) {
        machine.begin(seed);
        machine.pin(pins, null);
        Footprint seen = new Footprint();
        Ending ending = seen.record(trial, machine);
        learn(seen, pins.isEmpty());
        return ending;
    }

    /** Every edge that any case has taken. */
    public synchronized ImmutableList<Edge> edges() {
        return footprint.edges();
    }

    private synchronized void learn(Footprint seen, boolean compilable) {
        stale |= footprint.absorb(seen);
        work += compilable ? seen.instructions() + workPerCase : 0;
        if (stale && work >= patience) {
            Optional<CompiledTrial> fresh = TrialCompiler.compile(trial, footprint);
            compiled = fresh.orElse(compiled);
            stale = false;
            work = 0;
            patience = fresh.isPresent() ? patience + patience / 2 : Long.MAX_VALUE;
        }
    }
}
