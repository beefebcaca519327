package org.z80check.kernel.result;

import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.set.primitive.ImmutableIntSet;
import org.z80check.kernel.problem.ListingLine;

/**
 * The instructions that the routine can reach, in address order, and which of them any case did reach.
 *
 * @param stubs the stubs that it can reach, each by its address and by its {@link Trial#stubKey}
 */
public record Coverage(ImmutableList<Instruction> instructions, ImmutableIntSet stubs) {
    /** For an instruction that is not {@code conditional}, {@code taken} says whether it ran. */
    public record Instruction(
            ListingLine line,
            int size,
            boolean conditional,
            boolean taken,
            boolean notTaken,
            int fewestCycles,
            int mostCycles) {
        public boolean reached() {
            return taken || notTaken;
        }
    }

    /** The routine's size, with the subroutines that it calls and without its data. */
    public int bytes() {
        return (int) instructions.sumOfInt(Instruction::size);
    }
}
