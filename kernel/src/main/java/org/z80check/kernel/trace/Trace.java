package org.z80check.kernel.trace;

import java.util.Optional;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.LongList;
import org.z80check.emulator.isa.Pair;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Ending;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.ListingLine;
import org.z80check.kernel.run.Runner;

/**
 * What the routine did in one case. The set-up routine is no part of it.
 *
 * @param registers their values on entry, garbage included
 * @param steps the number of instructions that ran, shown or not
 */
public record Trace(
        ImmutableList<Change> registers, ImmutableList<Entry> entries, long steps, long cycles, Ending ending) {
    /** A register or flag, and the value that it now has. */
    public record Change(Register register, int value) {}

    /** A byte read or written, under its variable's name where it has one. */
    public record Transfer(boolean write, String name, int value) {}

    /** Which way an instruction went. */
    public enum Branch {
        UNCONDITIONAL,
        TAKEN,
        NOT_TAKEN
    }

    /** One instruction or many. */
    public sealed interface Entry {
        /** The number of instructions that ran before it. */
        long index();

        /** The registers and flags that differ after it. */
        ImmutableList<Change> changes();

        /** T-states so far, with its own. */
        long cycles();
    }

    /** An instruction. {@code pairs} has each register pair that it changed as a whole, with its new value. If it is {@code interrupted}, its changes include the interrupt's. */
    public record Step(
            long index,
            ListingLine line,
            Branch branch,
            ImmutableList<Change> changes,
            ImmutableList<Word> pairs,
            ImmutableList<Transfer> transfers,
            long cycles,
            boolean interrupted)
            implements Entry {}

    /** A register pair's value. */
    public record Word(Pair pair, int value) {}

    /** Instructions left out. {@code passes} counts the jumps back among them. */
    public record Fold(long index, long steps, long passes, ImmutableList<Change> changes, long cycles)
            implements Entry {}

    /** A run of up to {@code whole} instructions is kept whole. A longer one is folded, and keeps at most {@code most}. */
    public record Length(int whole, int most) {}

    /**
     * Runs a case twice: to choose the steps to keep, and to keep them. Memory does not grow with the run's length.
     * It gives nothing if the problem does not admit the case.
     *
     * @param marks the indexes of steps that are never folded
     */
    public static Optional<Trace> of(Runner runner, Case given, LongList marks, Length length) {
        Passes passes = new Passes(runner.machine());
        if (runner.observe(given, passes, null).isEmpty()) {
            return Optional.empty();
        }
        Recorder recorder = new Recorder(runner, StepFilter.of(passes, marks, length));
        runner.observe(given, recorder, null);
        return Optional.of(recorder.finish());
    }
}
