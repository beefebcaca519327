package org.z80check.spec.language.geometry;

import java.util.List;
import org.z80check.emulator.ir.Expr;

/** A closed line segment, which may have no length. */
record Side(Point from, Point to) {
    Point direction() {
        return to.minus(from);
    }

    /** Zero on the edge's line, and of opposite signs on its two sides. */
    Expr side(Point point) {
        return direction().cross(point.minus(from));
    }

    /** The same edge, running forward in the order of {@link Point#precedes}. */
    Side forward() {
        Expr already = from.precedes(to);
        return new Side(from.orElse(already, to), to.orElse(already, from));
    }

    /** Whether it starts at or before the point and ends after it, in either direction. */
    Expr spans(Point point) {
        return point.precedes(from).xor(point.precedes(to));
    }

    /** Whether a ray from the point toward lesser y crosses it. */
    Expr liesUnder(Point point) {
        Expr side = side(point);
        return spans(point).and(point.precedes(to).select(Expr.ZERO.lt(side), side.lt(Expr.ZERO)));
    }

    Expr contains(Point point) {
        return side(point).not().and(spans(point).or(point.coincides(from)).or(point.coincides(to)));
    }

    /** Whether the two pass through each other at a point that is an end of neither. */
    Expr crosses(Side other) {
        return parts(List.of(other.from, other.to)).and(other.parts(List.of(from, to)));
    }

    /** Whether some of the points lie on one side of its line, and some on the other. */
    Expr parts(List<Point> points) {
        return Expr.any(points.stream().map(point -> side(point).lt(Expr.ZERO)).toList())
                .and(Expr.any(
                        points.stream().map(point -> Expr.ZERO.lt(side(point))).toList()));
    }
}
