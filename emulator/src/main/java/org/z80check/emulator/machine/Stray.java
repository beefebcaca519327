package org.z80check.emulator.machine;

/** An access that the contract does not permit. {@code address} is a port's cell if it is I/O. */
public record Stray(int instruction, int address) {
    public boolean isIo() {
        return address >= MemoryMap.PORTS_IN;
    }
}
