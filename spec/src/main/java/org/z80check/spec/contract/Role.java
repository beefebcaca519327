package org.z80check.spec.contract;

/** What a declared variable is for. */
public enum Role {
    INPUT,
    TABLE,
    SCRATCH,
    OUTPUT;

    public boolean hasEntryValue() {
        return this == INPUT || this == TABLE;
    }
}
