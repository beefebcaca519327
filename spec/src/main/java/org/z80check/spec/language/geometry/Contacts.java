package org.z80check.spec.language.geometry;

import org.z80check.emulator.ir.Expr;
import org.z80check.kernel.problem.Shape;

/** Tests any two figures. Distances are compared as squares, so nothing is rounded. */
public final class Contacts {
    private Contacts() {}

    /** Roughly how many operations {@link #between} builds. */
    public static long cost(Figure a, Figure b) {
        long first = a.corners().size();
        long second = b.corners().size();
        long corners = first + second;
        if (a.isUpright() && b.isUpright()) {
            return 20;
        }
        return Math.min(first, second) == 1 ? 60 * corners : corners * corners * (40 + 4 * corners);
    }

    public static Contact between(Figure a, Figure b) {
        if (a.shape() == Shape.LINE || b.shape() == Shape.LINE) {
            return a.shape() == Shape.LINE ? line(a.edge(), b) : line(b.edge(), a);
        }
        if (a.shape() == Shape.CIRCLE || b.shape() == Shape.CIRCLE) {
            return a.shape() == Shape.CIRCLE ? circle(a, b) : circle(b, a);
        }
        if (a.isUpright() && b.isUpright()) {
            return Contact.within(a.low().x(), b.high().x())
                    .and(Contact.within(b.low().x(), a.high().x()))
                    .and(Contact.within(a.low().y(), b.high().y()))
                    .and(Contact.within(b.low().y(), a.high().y()));
        }
        if (a.shape() == Shape.POINT) {
            return between(b, a);
        }
        Polygon polygon = new Polygon(a.corners());
        return b.shape() == Shape.POINT ? polygon.contact(b.low()) : polygon.contact(new Polygon(b.corners()));
    }

    /** A line whose two points coincide is that point. */
    private static Contact line(Side line, Figure other) {
        Contact asPoint = between(Figure.of(line.from()), other);
        return asPoint.orElse(line.from().coincides(line.to()), properLine(line, other));
    }

    private static Contact properLine(Side line, Figure other) {
        if (other.shape() == Shape.CIRCLE) {
            return nearLine(line, other.low(), other.radius());
        }
        if (other.shape() == Shape.LINE) {
            Expr crosses = line.direction().cross(other.edge().direction()).isTrue();
            return new Contact(crosses.or(line.side(other.low()).not()), crosses);
        }
        Expr parts = line.parts(other.corners());
        Expr grazes = Expr.any(
                other.corners().stream().map(corner -> line.side(corner).not()).toList());
        return new Contact(parts.or(grazes), parts);
    }

    private static Contact circle(Figure circle, Figure other) {
        Point centre = circle.low();
        Expr radius = circle.radius();
        if (other.shape() == Shape.CIRCLE || other.shape() == Shape.POINT) {
            return nearPoint(other.low(), centre, other.shape() == Shape.POINT ? radius : radius.add(other.radius()));
        }
        Contact contact = between(other, Figure.of(centre));
        if (other.shape() == Shape.BOX) {
            Point nearest = new Point(
                    centre.x().greatest(other.low().x()).least(other.high().x()),
                    centre.y().greatest(other.low().y()).least(other.high().y()));
            return contact.or(nearPoint(nearest, centre, radius));
        }
        for (Side edge : new Polygon(other.corners()).edges()) {
            Expr along = edge.direction().dot(centre.minus(edge.from()));
            Expr abreast = Expr.ZERO.lt(along).and(along.lt(edge.direction().squaredLength()));
            contact = contact.or(nearPoint(edge.from(), centre, radius))
                    .or(nearLine(edge, centre, radius).and(new Contact(abreast, abreast)));
        }
        return contact;
    }

    private static Contact nearPoint(Point point, Point centre, Expr radius) {
        return Contact.within(point.minus(centre).squaredLength(), radius.mul(radius));
    }

    private static Contact nearLine(Side line, Point centre, Expr radius) {
        Expr side = line.side(centre);
        return Contact.within(
                side.mul(side), radius.mul(radius).mul(line.direction().squaredLength()));
    }
}
