package org.z80check.emulator.program;

import org.z80check.base.Location;

/** The source of the instruction at an address. {@code text} is the instruction as written, or "" if not at hand. */
public record SourceLine(int address, int bank, Location location, String text) {}
