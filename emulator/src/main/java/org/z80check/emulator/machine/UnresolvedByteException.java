package org.z80check.emulator.machine;

/** Execution reached a byte whose value needs an undefined name. */
public final class UnresolvedByteException extends RuntimeException {
    private final int address;

    public UnresolvedByteException(int address) {
        this.address = address;
    }

    public int address() {
        return address;
    }
}
