package org.z80check.toolchain.syntax;

import java.util.List;
import org.z80check.emulator.text.Location;

/** How much of each limit one source has used. */
public final class Budget {
    private final long[] spent = new long[Limits.values().length];

    /** What a pass builds is dropped after it, so the next starts afresh. Only work adds up. */
    public Budget forAnotherPass() {
        for (Limits held : List.of(
                Limits.OUTPUT_BYTES, Limits.INSTRUCTIONS, Limits.SECTIONS, Limits.SYMBOLS, Limits.DEFERRED_TERMS)) {
            spent[held.ordinal()] = 0;
        }
        return this;
    }

    public void spend(Limits limit, long amount, Location location) {
        spent[limit.ordinal()] += amount;
        limit.check(spent[limit.ordinal()], location);
    }
}
