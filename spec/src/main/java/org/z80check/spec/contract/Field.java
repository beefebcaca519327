package org.z80check.spec.contract;

import java.util.Optional;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Variable;
import org.z80check.kernel.problem.Scalar;

/**
 * One scalar of a variable, named as in {@code p1.x} or {@code foes[2].y}.
 *
 * @param path the steps from the variable: field names, and array indexes as numbers
 * @param ownClause set where {@code place} has moved this field away from its offset
 * @param entry its value on entry, over the declared range; unused for scratch and outputs. A {@code bool} in more than
 *     one bit has the range of its storage, and the model tests it against zero.
 * @param exit what its storage holds on return, over the range of that storage
 * @param clobbered whether the routine may leave another value in it
 */
public record Field(
        String name,
        ImmutableList<String> path,
        int offset,
        Scalar type,
        Optional<PlaceClause> ownClause,
        Variable entry,
        Variable exit,
        long typical,
        boolean clobbered) {}
