package org.z80check.kernel.problem;

import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Garbage;
import org.z80check.emulator.machine.MemoryMap;

/** One byte of memory, one port, or one register or flag. */
public sealed interface Storage {
    default int garbageKey() {
        return this instanceof InRegister in ? Garbage.key(in.register()) : Garbage.ofCell(((Cell) this).address());
    }

    /** A cell of the {@link MemoryMap}, by its canonical address. */
    record Cell(int address) implements Storage {}

    /** A register or flag. */
    record InRegister(Register register) implements Storage {}
}
