package org.z80check.emulator.program;

import org.z80check.base.Location;

/** Bytes whose value needs a name that nothing defines. That is an error only when execution reaches them. */
public record UnresolvedUse(Span bytes, int bank, String name, Location location) {}
