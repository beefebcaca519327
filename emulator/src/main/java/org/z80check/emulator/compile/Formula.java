package org.z80check.emulator.compile;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.Bus;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Monitors;
import org.z80check.emulator.machine.Trial;

/** Expressions over slots, ready to be evaluated many times. Threads share one, each with its own machine. */
public final class Formula {
    private static final MemoryMap NO_MEMORY = new MemoryMap.Builder().build();
    private static final int RUNS_BEFORE_COMPILING = 20_000;

    private final Trial.Compute compute;
    private final ImmutableList<Variable> results;
    private @Nullable CompiledTrial compiled;
    /** Racy, which can only delay compiling or do it twice. */
    private long runs;

    /** Evaluating it leaves each assignment's value in its slot. */
    public Formula(Iterable<Assignment> assignments) {
        ImmutableList<Assignment> all = Lists.immutable.withAll(assignments);
        compute = new Trial.Compute(new Block(Lists.immutable.empty(), all));
        results = all.collect(Assignment::target);
    }

    public void evaluate(Machine machine) {
        CompiledTrial code = compiled;
        if (code != null) {
            code.execute(machine);
            return;
        }
        compute.tape().run(machine.slots(), machine.scratch(compute.tape().length()), Bus.NONE);
        if (++runs > RUNS_BEFORE_COMPILING) {
            runs = Long.MIN_VALUE;
            // It calls nothing, so any CPU will do.
            ImmutableList<Trial.Stage> stages = Lists.immutable.of(compute);
            Trial trial = new Trial(
                    Cpu.Z80, NO_MEMORY, IntObjectMaps.immutable.empty(), stages, 0, 0, Monitors.NONE, results);
            compiled = TrialCompiler.compile(trial, new Footprint()).orElse(null);
        }
    }
}
