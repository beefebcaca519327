package org.z80check.emulator.machine;

import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.primitive.ImmutableIntObjectMap;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.Tape;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Cpu;

/**
 * Everything that one case runs, in order: blocks that set up and judge, and calls into the program. All three back
 * ends take this. Only the {@code results} slots need be right at the end.
 *
 * <p>A call returns when PC reaches {@code returnAddress}. Only a monitor ends it otherwise.
 */
public record Trial(
        Cpu cpu,
        MemoryMap memory,
        ImmutableIntObjectMap<Behaviour> stubs,
        ImmutableList<Stage> stages,
        int returnAddress,
        long cycleBudget,
        Monitors monitors,
        ImmutableList<Variable> results,
        Wiring wiring) {

    /** In T-states. The interpreter takes only a moment over a shorter call. */
    public static final long LONG_CALL = 2_000_000;

    /** On a machine with no devices. */
    public Trial(
            Cpu cpu,
            MemoryMap memory,
            ImmutableIntObjectMap<Behaviour> stubs,
            ImmutableList<Stage> stages,
            int returnAddress,
            long cycleBudget,
            Monitors monitors,
            ImmutableList<Variable> results) {
        this(cpu, memory, stubs, stages, returnAddress, cycleBudget, monitors, results, Wiring.NONE);
    }

    /** One part of a trial. */
    public sealed interface Stage {}

    /** Runs a block. */
    public record Compute(Block block, Tape tape) implements Stage {
        public Compute(Block block) {
            this(block, new Tape(block));
        }
    }

    /** Runs the program. A set-up routine is not {@code checked}: it may write anywhere. */
    public record Call(int entry, boolean checked) implements Stage {
        /** The origin of what the instruction at an address does. */
        public int origin(int address) {
            return checked ? address : Machine.UNCHECKED;
        }
    }

    /** The key of a stub. One for bank 0 is there whatever the bank. */
    public static int stubKey(int address, int bank) {
        return bank << 16 | address;
    }

    public @Nullable Behaviour stubAt(int address, int bank) {
        Behaviour own = stubs.get(stubKey(address, bank));
        return own != null ? own : stubs.get(address);
    }

    /** The same for one thread, which notes what is asked of its program. */
    public Trial noting(Consulted notes) {
        return new Trial(
                cpu,
                memory.noting(notes),
                stubs,
                stages,
                returnAddress,
                cycleBudget,
                monitors,
                results,
                new Wiring(wiring, notes));
    }

    public Trial withCycleBudget(long cycles) {
        return new Trial(cpu, memory, stubs, stages, returnAddress, cycles, monitors, results, wiring);
    }

    /** On a machine with no devices. */
    public Trial unwired() {
        return new Trial(cpu, memory, stubs, stages, returnAddress, cycleBudget, monitors, results);
    }

    public Trial withStages(ImmutableList<Stage> others) {
        return new Trial(cpu, memory, stubs, others, returnAddress, cycleBudget, monitors, results, wiring);
    }

    /** The length of its blocks. */
    public long computeSteps() {
        return stages.selectInstancesOf(Compute.class)
                .sumOfInt(stage -> stage.tape().length());
    }
}
