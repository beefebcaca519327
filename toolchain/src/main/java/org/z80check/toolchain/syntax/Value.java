package org.z80check.toolchain.syntax;

import java.util.Optional;
import java.util.function.Function;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.toolchain.dialect.Dialect;

/** An expression as each dialect that takes it reads it. It has a value only where they all agree. */
public record Value(ImmutableList<Reading> readings, Snippet source) {
    /** One dialect's reading. */
    public record Reading(Dialect dialect, Expr expr) {}

    /** A value that needs no dialect to read it. */
    public static Value of(Expr expr, Snippet source) {
        // WLA-DX's arithmetic loses nothing.
        return new Value(Lists.immutable.of(new Reading(Dialect.WLA, expr)), source);
    }

    public static Value of(double number, Snippet source) {
        return of(new Expr.Literal(number), source);
    }

    public Value mapReadings(Function<Reading, Expr> change) {
        return new Value(readings.collect(reading -> new Reading(reading.dialect(), change.apply(reading))), source);
    }

    /** The expression, if there is one reading and it is a number or an address. */
    public Optional<Expr> settled() {
        Expr first = readings.get(0).expr();
        boolean settled = readings.size() == 1 && (first instanceof Expr.Literal || first instanceof Expr.Address);
        return settled ? Optional.of(first) : Optional.empty();
    }
}
