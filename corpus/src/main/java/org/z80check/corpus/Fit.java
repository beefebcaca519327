package org.z80check.corpus;

import org.z80check.kernel.problem.Case;

/** What a stored case amounts to for one routine. */
public sealed interface Fit {
    /** It can run. It is {@code adapted} if the program's own addresses or table values won over the stored ones. */
    record Runs(Case given, boolean adapted) implements Fit {}

    /** A {@code require} rules it out. */
    record RuledOut(String requirement) implements Fit {}

    /** The contract's inputs are not those that the case has. */
    record Misfit(String reason) implements Fit {}
}
