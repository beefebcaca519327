package org.z80check.kernel.problem;

import org.z80check.base.Location;
import org.z80check.emulator.ir.Expr;

/** A condition that generators aim at, and that labels findings. */
public record Boundary(String name, Expr holds, Location location) {}
