package org.z80check.eclipse.report;

import org.jspecify.annotations.Nullable;

/** An item with an instruction in each build. It points at the new one, if there is one. */
public sealed interface Paired extends Item permits Change, Difference {
    Sides<Place> lines();

    @Override
    default @Nullable String file() {
        return lines().latest().file();
    }

    @Override
    default int line() {
        return lines().latest().line();
    }

    @Override
    default String label() {
        return lines().latest().label();
    }
}
