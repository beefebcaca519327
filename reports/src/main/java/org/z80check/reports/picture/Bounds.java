package org.z80check.reports.picture;

import org.eclipse.collections.api.list.ListIterable;
import org.z80check.kernel.result.Finding;

/** A rectangle of pixels, with all four edges in it. */
public record Bounds(long left, long top, long right, long bottom) {
    public static Bounds of(Finding.Figure figure) {
        long x = figure.numbers().get(0);
        long y = figure.numbers().get(1);
        Bounds start = new Bounds(x, y, x, y);
        return switch (figure.shape()) {
            case CIRCLE -> start.grown(Math.abs(figure.numbers().get(2)));
            case BOX ->
                start.with(x + figure.numbers().get(2), y + figure.numbers().get(3));
            case POINT, SEGMENT, LINE, POLYGON -> {
                Bounds all = start;
                for (int i = 2; i + 1 < figure.numbers().size(); i += 2) {
                    all = all.with(figure.numbers().get(i), figure.numbers().get(i + 1));
                }
                yield all;
            }
        };
    }

    /** There must be at least one figure. */
    public static Bounds around(ListIterable<Finding.Figure> figures) {
        return figures.collect(Bounds::of).reduce(Bounds::union).orElseThrow();
    }

    public Bounds with(long x, long y) {
        return new Bounds(Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y));
    }

    public Bounds union(Bounds other) {
        return with(other.left, other.top).with(other.right, other.bottom);
    }

    public Bounds grown(long margin) {
        return new Bounds(left - margin, top - margin, right + margin, bottom + margin);
    }

    /** The part that is also in the other. It {@link #isEmpty} if there is none. */
    public Bounds within(Bounds other) {
        return new Bounds(
                Math.max(left, other.left),
                Math.max(top, other.top),
                Math.min(right, other.right),
                Math.min(bottom, other.bottom));
    }

    /** A part no wider or higher than {@code most}, with a point as near its centre as can be. */
    public Bounds narrowedTo(long most, long x, long y) {
        long newLeft = Math.max(left, Math.min(x - most / 2, right - most));
        long newTop = Math.max(top, Math.min(y - most / 2, bottom - most));
        return within(new Bounds(newLeft, newTop, newLeft + most, newTop + most));
    }

    public boolean isEmpty() {
        return width() < 0 || height() < 0;
    }

    public double centreX() {
        return (left + right) / 2.0;
    }

    public double centreY() {
        return (top + bottom) / 2.0;
    }

    /** The longer side. */
    public long span() {
        return Math.max(width(), height());
    }

    public long width() {
        return right - left;
    }

    public long height() {
        return bottom - top;
    }
}
