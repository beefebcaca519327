package org.z80check.kernel.problem;

import java.util.OptionalLong;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.z80check.emulator.ir.Expr;

/**
 * What the engines steer by, beside the boundaries. It has no bearing on what is right.
 *
 * @param decisions expressions whose comparisons are worth trying at their turning points
 * @param landmarks numbers that are worth trying as inputs
 */
public record Aims(ImmutableList<Expr> decisions, ImmutableLongList landmarks, OptionalLong cycleLimit) {}
