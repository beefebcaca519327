package org.z80check.spec.contract;

import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.eclipse.collections.api.set.ImmutableSet;
import org.eclipse.collections.api.set.primitive.ImmutableIntSet;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.isa.Register;

/**
 * What surrounds the routine: promises about layout, permissions, and stand-ins for missing code.
 *
 * @param constants values for names that the source leaves undefined
 * @param ports those that the routine may use, beside any that a variable lives in
 */
public record Environment(
        ImmutableMap<String, Long> constants,
        boolean onePage,
        boolean packed,
        ImmutableList<Overlap> overlaps,
        boolean bankSwitching,
        boolean selfModifying,
        ImmutableIntSet ports,
        ImmutableList<Stub> stubs) {

    /** Two variables behind different pointers that may share memory, by whole elements. */
    public record Overlap(String first, String second) {}

    /**
     * Code that is not there. It leaves garbage in {@code clobbers}, then assigns {@code results}, which are over the
     * registers as they were when it was called, and returns.
     */
    public record Stub(
            Place.Absolute at,
            ImmutableSet<Register> clobbers,
            ImmutableList<Assignment> results,
            int pops,
            int cycles) {}
}
