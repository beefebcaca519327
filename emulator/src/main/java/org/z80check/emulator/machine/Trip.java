package org.z80check.emulator.machine;

/** An event that broke a monitor's condition. {@code address} is a port's cell if it is I/O. */
public record Trip(Monitor monitor, Event event, int instruction, int address) {
    public boolean isIo() {
        return address >= MemoryMap.PORTS_IN;
    }
}
