package org.z80check.spec.contract;

import java.util.Optional;
import java.util.OptionalInt;
import org.z80check.base.Location;
import org.z80check.emulator.program.Span;

/**
 * Where a variable or field lives. {@code bits} narrows a scalar to some bits of its storage: the start is the lowest
 * bit. {@code text} is the place as written, such as {@code at [ix+2]}. {@code bank} is the bank of RAM, where that is stated. */
public record PlaceClause(Place place, OptionalInt bank, Optional<Span> bits, String text, Location location)
        implements Located {
    /** The same for some of its bytes. */
    public PlaceClause part(int offset, int size, String asWritten) {
        return new PlaceClause(place.part(offset, size), bank, bits, asWritten, location);
    }
}
