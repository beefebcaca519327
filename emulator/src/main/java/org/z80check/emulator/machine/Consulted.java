package org.z80check.emulator.machine;

import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import org.z80check.emulator.isa.Form;

/** The parts of a trial's program that something has looked at, on one thread. What it has worked out can depend on no others. */
public record Consulted(BitSet cells, BitSet romOffsets, Set<Form> wiredForms) {

    public Consulted() {
        this(new BitSet(), new BitSet(), new HashSet<>());
    }
}
