package org.z80check.spec.contract;

import java.util.Optional;
import org.z80check.base.Location;
import org.z80check.emulator.program.Span;

/**
 * Where a variable or field lives. {@code bits} narrows a scalar to some bits of its storage: the start is the lowest
 * bit. {@code text} is the place as written, such as {@code at [ix+2]}.
 */
public record PlaceClause(Place place, Optional<Span> bits, String text, Location location) implements Located {}
