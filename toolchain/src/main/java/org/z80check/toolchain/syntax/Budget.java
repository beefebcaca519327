package org.z80check.toolchain.syntax;

import org.z80check.emulator.text.Location;

/** How much of each limit one source has used. */
public final class Budget {
    private final long[] spent = new long[Limits.values().length];

    public void spend(Limits limit, long amount, Location location) {
        spent[limit.ordinal()] += amount;
        limit.check(spent[limit.ordinal()], location);
    }
}
