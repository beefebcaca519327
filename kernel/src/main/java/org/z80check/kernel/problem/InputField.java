package org.z80check.kernel.problem;

import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Variable;

/**
 * One number that a case gives a value. {@code entry} has its name, range and slot.
 *
 * @param variable the array or record that it is part of, or else its own name
 * @param path the steps from there: field names, and array indexes as numbers
 * @param typical the value that shrinking moves toward
 */
public record InputField(Variable entry, String variable, ImmutableList<String> path, Scalar type, long typical) {
    public String name() {
        return entry.name();
    }
}
