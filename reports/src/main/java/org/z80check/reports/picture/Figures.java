package org.z80check.reports.picture;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.LongList;
import org.z80check.kernel.problem.Shape;
import org.z80check.kernel.result.Finding;
import org.z80check.kernel.run.Runner;

/** Measures and describes figures. It serves pictures alone, so floating point will do. */
public final class Figures {
    private Figures() {}

    /** The drawings, for the inputs that are in a runner's slots. */
    public static ImmutableList<Finding.Figure> of(Runner runner) {
        return Finding.Figure.of(runner.problem(), runner::evaluate);
    }

    /** Such as {@code box 8 x 8 at (8, 0)}. */
    public static String describe(Finding.Figure figure) {
        LongList numbers = figure.numbers();
        return switch (figure.shape()) {
            case POINT -> "point " + point(numbers, 0);
            case SEGMENT -> "segment from " + point(numbers, 0) + " to " + point(numbers, 2);
            case LINE -> "line through " + point(numbers, 0) + " and " + point(numbers, 2);
            case CIRCLE -> "circle of radius " + numbers.get(2) + " at " + point(numbers, 0);
            case BOX -> "box " + numbers.get(2) + " x " + numbers.get(3) + " at " + point(numbers, 0);
            case POLYGON ->
                "polygon "
                        + IntStream.range(0, numbers.size() / 2)
                                .mapToObj(i -> point(numbers, 2 * i))
                                .collect(Collectors.joining(" "));
        };
    }

    static Finding.Figure moved(Finding.Figure figure, long dx, long dy) {
        long[] numbers = figure.numbers().toArray();
        int coordinates = figure.shape() == Shape.BOX || figure.shape() == Shape.CIRCLE ? 2 : numbers.length;
        for (int i = 0; i < coordinates; i++) {
            numbers[i] += i % 2 == 0 ? dx : dy;
        }
        return new Finding.Figure(figure.shape(), LongLists.immutable.of(numbers), figure.label());
    }

    /** How far a point is from a figure: 0 on its edge or inside it. */
    static double distance(Finding.Figure figure, double x, double y) {
        LongList numbers = figure.numbers();
        return switch (figure.shape()) {
            case POINT, BOX -> {
                Bounds box = Bounds.of(figure);
                yield Math.hypot(outside(x, box.left(), box.right()), outside(y, box.top(), box.bottom()));
            }
            case CIRCLE -> Math.max(0, Math.hypot(x - numbers.get(0), y - numbers.get(1)) - numbers.get(2));
            case SEGMENT, LINE -> fromEdge(numbers, 0, 2, figure.shape() == Shape.LINE, x, y);
            case POLYGON -> fromPolygon(numbers, x, y);
        };
    }

    private static double outside(double at, long low, long high) {
        return Math.max(0, Math.max(low - at, at - high));
    }

    private static double fromPolygon(LongList corners, double x, double y) {
        double nearest = Double.MAX_VALUE;
        boolean inside = false;
        for (int from = 0; from < corners.size(); from += 2) {
            int to = (from + 2) % corners.size();
            nearest = Math.min(nearest, fromEdge(corners, from, to, false, x, y));
            double fromY = (double) corners.get(from + 1);
            double toY = (double) corners.get(to + 1);
            if ((fromY > y) != (toY > y)) {
                inside ^= x < corners.get(from) + (y - fromY) / (toY - fromY) * (corners.get(to) - corners.get(from));
            }
        }
        return inside ? 0 : nearest;
    }

    private static double fromEdge(LongList numbers, int from, int to, boolean endless, double x, double y) {
        double dx = (double) numbers.get(to) - numbers.get(from);
        double dy = (double) numbers.get(to + 1) - numbers.get(from + 1);
        double px = x - numbers.get(from);
        double py = y - numbers.get(from + 1);
        double along = dx == 0 && dy == 0 ? 0 : (px * dx + py * dy) / (dx * dx + dy * dy);
        double foot = endless ? along : Math.max(0, Math.min(1, along));
        return Math.hypot(px - foot * dx, py - foot * dy);
    }

    private static String point(LongList numbers, int at) {
        return "(" + numbers.get(at) + ", " + numbers.get(at + 1) + ")";
    }
}
