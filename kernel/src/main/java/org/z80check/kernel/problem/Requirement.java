package org.z80check.kernel.problem;

import org.z80check.base.Location;
import org.z80check.emulator.ir.Expr;

/** A condition that every case meets. */
public record Requirement(Expr holds, String text, Location location) {}
