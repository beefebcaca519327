package org.z80check.kernel.problem;

import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Expr;

/** A shape to picture a case with. {@code label} is the first variable that it mentions. */
public record Drawing(Shape shape, ImmutableList<Expr> numbers, String label) {}
