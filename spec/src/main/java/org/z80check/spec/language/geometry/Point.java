package org.z80check.spec.language.geometry;

import org.z80check.emulator.ir.Expr;

/** A point, or the step from one point to another. */
record Point(Expr x, Expr y) {
    Point minus(Point other) {
        return new Point(x.sub(other.x), y.sub(other.y));
    }

    Expr dot(Point other) {
        return x.mul(other.x).add(y.mul(other.y));
    }

    /** Positive where {@code other} turns from this toward greater y. */
    Expr cross(Point other) {
        return x.mul(other.y).sub(y.mul(other.x));
    }

    Expr squaredLength() {
        return dot(this);
    }

    Expr coincides(Point other) {
        return x.eq(other.x).and(y.eq(other.y));
    }

    /** Order by x and then y, as if the plane were tilted by a hair so that no edge is upright. */
    Expr precedes(Point other) {
        return x.lt(other.x).or(x.eq(other.x).and(y.lt(other.y)));
    }

    Point orElse(Expr keep, Point other) {
        return new Point(keep.select(x, other.x), keep.select(y, other.y));
    }
}
