package org.z80check.spec.language.geometry;

import java.util.List;
import org.z80check.emulator.ir.Expr;
import org.z80check.spec.contract.Shape;

/** A shape and the numbers that {@link Shape} lists for it. */
public record Figure(Shape shape, List<Expr> numbers) {}
