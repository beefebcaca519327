package org.z80check.reports.picture;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.emulator.ir.Expr;
import org.z80check.kernel.problem.Problem;
import org.z80check.kernel.result.Finding;
import org.z80check.reports.words.Words;

/** A figure that passes the end of a byte's range, as 8-bit sums place it. {@code index} is that of the figure itself. */
public record Wrapped(int index, Finding.Figure figure, long dx, long dy) {
    public static final int LAST_PIXEL = 255;
    private static final int SCREEN = LAST_PIXEL + 1;

    /** Whether the drawings' positions are unsigned bytes, so that 255 is an edge. */
    public static boolean appliesTo(Problem problem) {
        ImmutableList<Expr> positions =
                problem.drawings().flatCollect(drawing -> drawing.numbers().take(2));
        return positions.allSatisfy(each -> each.min() >= 0 && each.max() <= LAST_PIXEL)
                && positions.anySatisfy(each -> each.max() == LAST_PIXEL);
    }

    /** Shrinking leaves many a circle around 0, so one that passes below 0 counts only if it then meets another figure. */
    public static ImmutableList<Wrapped> among(ListIterable<Finding.Figure> figures) {
        MutableList<Wrapped> all = Lists.mutable.empty();
        figures.forEachWithIndex((figure, i) -> {
            Bounds bounds = Bounds.of(figure);
            long dx = shift(bounds.left(), bounds.right());
            long dy = shift(bounds.top(), bounds.bottom());
            Finding.Figure moved = Figures.moved(figure, dx, dy);
            boolean meetsAnother = (dx > 0 || dy > 0)
                    && figures.toList()
                            .rejectWithIndex((other, j) -> j == i)
                            .anySatisfy(other -> Meeting.between(moved, other).gap() < 2);
            if (dx < 0 || dy < 0 || meetsAnother) {
                all.add(new Wrapped(i, moved, dx, dy));
            }
        });
        return all.toImmutable();
    }

    /** Such as {@code its right edge, 256, wraps to 0}. */
    public String describe() {
        Bounds now = Bounds.of(figure);
        return Words.join(
                " and ",
                dx < 0 ? edge("right", now.right(), dx) : edge("left", now.left(), dx),
                dy < 0 ? edge("bottom", now.bottom(), dy) : edge("top", now.top(), dy));
    }

    private static String edge(String side, long now, long shift) {
        return shift == 0 ? "" : "its " + side + " edge, " + (now - shift) + ", wraps to " + now;
    }

    private static long shift(long low, long high) {
        return high > LAST_PIXEL ? -SCREEN * (high / SCREEN) : low < 0 ? SCREEN : 0;
    }
}
