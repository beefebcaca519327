package org.z80check.eclipse.view;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.z80check.eclipse.report.Figure;

/** Fits figures into an area of the screen, at one scale on both axes and with a margin around them. */
record Viewport(double left, double top, double scale) {
    private static final double MARGIN = 0.08;

    static Viewport fit(List<Figure> figures, int width, int height) {
        List<Figure.Corner> corners =
                figures.stream().flatMap(figure -> figure.corners().stream()).toList();
        DoubleSummaryStatistics xs =
                corners.stream().mapToDouble(Figure.Corner::x).summaryStatistics();
        DoubleSummaryStatistics ys =
                corners.stream().mapToDouble(Figure.Corner::y).summaryStatistics();
        double scale = Math.min(Math.max(1, width) / span(xs), Math.max(1, height) / span(ys));
        return new Viewport(middle(xs) - width / scale / 2, middle(ys) - height / scale / 2, scale);
    }

    int x(double x) {
        return (int) Math.round((x - left) * scale);
    }

    int y(double y) {
        return (int) Math.round((y - top) * scale);
    }

    /** The least power of two that is so many pixels wide on the screen. */
    long step(int leastGap) {
        long step = 1;
        while (step * scale < leastGap && step < Long.MAX_VALUE / 2) {
            step *= 2;
        }
        return step;
    }

    private static double span(DoubleSummaryStatistics values) {
        return (values.getMax() - values.getMin()) * (1 + 2 * MARGIN) + 2;
    }

    private static double middle(DoubleSummaryStatistics values) {
        return (values.getMax() + values.getMin()) / 2;
    }
}
