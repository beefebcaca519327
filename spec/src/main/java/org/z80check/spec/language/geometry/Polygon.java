package org.z80check.spec.language.geometry;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.emulator.ir.Expr;

/** A closed path and what it encloses by the even-odd rule. With two corners it is a segment, and with one a point. */
record Polygon(List<Point> corners) {
    MutableList<Side> edges() {
        MutableList<Side> edges = Lists.mutable.empty();
        for (int i = 0; i < corners.size(); i++) {
            edges.add(new Side(corners.get(i), corners.get((i + 1) % corners.size())));
        }
        return edges;
    }

    Contact contact(Point point) {
        Expr onEdge = Expr.any(edges().collect(edge -> edge.contains(point)));
        Expr enclosed = corners.size() < 3
                ? Expr.ZERO
                : Expr.reduce(edges().collect(edge -> edge.liesUnder(point)), Expr.ZERO, Expr::xor);
        return new Contact(onEdge.or(enclosed), enclosed.and(onEdge.not()));
    }

    /**
     * Where no edges cross, whatever the two share starts at a corner of one of them. It is then enough to look at
     * each corner, and just beyond it along each edge that passes through it.
     */
    Contact contact(Polygon other) {
        Expr crosses = Expr.any(edges().flatCollect(edge -> other.edges().collect(edge::crosses)));
        Contact contact = new Contact(crosses, crosses);
        List<Point> all = new ArrayList<>(corners);
        all.addAll(other.corners);
        for (int i = 0; i < all.size(); i++) {
            Point corner = all.get(i);
            Fan mine = new Fan(this, corner);
            Fan theirs = new Fan(other, corner);
            contact = contact.or((i < corners.size() ? other : this).contact(corner))
                    .or(new Contact(Expr.ZERO, mine.enters(theirs).or(theirs.enters(mine))));
        }
        return contact;
    }
}
