package org.z80check.spec.contract;

import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Variable;

/**
 * A variable. Its {@code fields} are its scalars in order of offset; a scalar variable has one. {@code stride} is the
 * size of an array's element, or else the whole size. {@code address} stands for where a layout puts it.
 */
public record Declaration(
        String name,
        Role role,
        String typeText,
        int size,
        int stride,
        PlaceClause clause,
        int alignment,
        boolean varied,
        ImmutableList<Field> fields,
        Variable address,
        String comment) {}
