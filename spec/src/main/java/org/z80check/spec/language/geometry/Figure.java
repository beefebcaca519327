package org.z80check.spec.language.geometry;

import java.util.ArrayList;
import java.util.List;
import org.z80check.emulator.ir.Expr;
import org.z80check.kernel.problem.Shape;

/** A shape and the numbers that {@link Shape} lists for it. */
public record Figure(Shape shape, List<Expr> numbers) {
    static Figure of(Point point) {
        return new Figure(Shape.POINT, List.of(point.x(), point.y()));
    }

    /** The points that define it. Those of a box go round it from the least to the greatest and back. */
    List<Point> corners() {
        Point first = new Point(numbers.get(0), numbers.get(1));
        if (shape == Shape.CIRCLE) {
            return List.of(first);
        }
        if (shape == Shape.BOX) {
            Expr width = numbers.get(2);
            Expr height = numbers.get(3);
            Point low =
                    new Point(first.x().add(width.least(Expr.ZERO)), first.y().add(height.least(Expr.ZERO)));
            Point high = new Point(low.x().add(width.abs()), low.y().add(height.abs()));
            return List.of(low, new Point(high.x(), low.y()), high, new Point(low.x(), high.y()));
        }
        List<Point> corners = new ArrayList<>();
        for (int i = 0; i < numbers.size(); i += 2) {
            corners.add(new Point(numbers.get(i), numbers.get(i + 1)));
        }
        return corners;
    }

    /** Whether it is a box, counting a point as one of no size. */
    boolean isUpright() {
        return shape == Shape.BOX || shape == Shape.POINT;
    }

    Point low() {
        return corners().get(0);
    }

    /** The far corner of an upright figure. */
    Point high() {
        return corners().get(shape == Shape.BOX ? 2 : 0);
    }

    Expr radius() {
        return numbers.get(2).abs();
    }

    /** The two points of a line. */
    Side edge() {
        return new Side(corners().get(0), corners().get(1));
    }
}
