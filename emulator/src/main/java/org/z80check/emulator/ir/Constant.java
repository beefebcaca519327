package org.z80check.emulator.ir;

/** A literal. */
public final class Constant extends Expr {
    Constant(long value) {
        super(new Range(value, value, value < 0 ? -1 : value), 0, Long.hashCode(value));
    }

    @Override
    boolean isBuiltLike(Expr other) {
        return other instanceof Constant constant && constant.min() == min();
    }

    @Override
    public String toString() {
        return Long.toString(min());
    }
}
