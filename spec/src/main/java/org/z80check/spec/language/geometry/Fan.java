package org.z80check.spec.language.geometry;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.emulator.ir.Expr;

/** A polygon seen from just beyond a point: the edges that leave the point forward, and the parity of those under it. */
final class Fan {
    private record Ray(Expr leaves, Point direction) {}

    private final MutableList<Ray> rays = Lists.mutable.empty();
    private final Expr oddUnder;

    Fan(Polygon polygon, Point point) {
        List<Expr> under = new ArrayList<>();
        for (Side edge : polygon.edges()) {
            under.add(edge.liesUnder(point));
            rays.add(new Ray(
                    edge.spans(point).and(edge.side(point).not()),
                    edge.forward().direction()));
        }
        oddUnder = Expr.reduce(under, Expr.ZERO, Expr::xor);
    }

    /** Whether an edge leaves into the other's inside, or along an edge of it with both insides on the same side. */
    Expr enters(Fan other) {
        return Expr.any(rays.collect(ray -> {
            Expr shared = other.hasEdgeAlong(ray).not().or(enclosesJustOver(ray));
            return ray.leaves().and(other.enclosesJustOver(ray)).and(shared);
        }));
    }

    private Expr enclosesJustOver(Ray ray) {
        Expr odd = oddUnder;
        for (Ray each : rays) {
            odd = odd.xor(each.leaves().and(Expr.ZERO.le(each.direction().cross(ray.direction()))));
        }
        return odd;
    }

    private Expr hasEdgeAlong(Ray ray) {
        return Expr.any(rays.collect(each ->
                each.leaves().and(each.direction().cross(ray.direction()).not())));
    }
}
