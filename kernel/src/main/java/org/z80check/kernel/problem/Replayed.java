package org.z80check.kernel.problem;

import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.machine.Trip;

/** A failing case that the interpreter has run again, and the instructions that a rule can point at. */
public interface Replayed extends LastCase {
    /** Those of the rule that is being explained, with the id that is being explained. */
    ImmutableList<Trip> trips();

    /** What a cell held when the routine started. */
    int onEntry(Storage.Cell cell);

    Culprit at(Trip trip);

    Culprit atEnd();

    /** The instruction that first raised a slot, or that led to the stub or the interrupt which did. */
    Culprit atRaising(Variable flag);

    /** An expression's value at the call of a stub that raised it. */
    long whenRaised(Variable flag, Expr expr);

    Culprit atLastLoop();

    Culprit atDeepestStack();

    Culprit atLastWrite(ListIterable<Storage> storage);

    /** The branch or write that made some bytes wrong. It runs other cases, so ask everything else first. */
    Culprit atCause(ListIterable<Storage> wrong, ImmutableList<Variable> results);
}
