package org.z80check.spec.contract;

import java.util.Optional;
import org.eclipse.collections.api.set.ImmutableSet;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.isa.Register;

/**
 * How the routine is called. {@code entry} and {@code setup} are each a label or an address. {@code clobbers} has the
 * registers and flags that may change.
 */
public record Convention(
        Optional<Cpu> cpu,
        Optional<Place.Absolute> entry,
        Optional<Place.Absolute> setup,
        ImmutableSet<Register> clobbers,
        int pops) {}
