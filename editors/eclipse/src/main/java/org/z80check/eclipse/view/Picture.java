package org.z80check.eclipse.view;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.z80check.eclipse.report.Figure;

/** A case's shapes on a numbered grid, with the edge past 255 dashed. */
final class Picture {
    private static final List<Color> COLOURS =
            List.of(new Color(30, 120, 220), new Color(225, 110, 10), new Color(20, 150, 110), new Color(180, 80, 190));
    private static final int FAINT = 30;
    private static final int FILL = 80;
    private static final int SOLID = 255;
    private static final int PAST_A_BYTE = 256;
    private static final int DOT = 4;
    private static final int LEAST_GRID_GAP = 6;

    private final Canvas canvas;
    private List<Figure> figures = List.of();

    Picture(Composite parent) {
        canvas = new Canvas(parent, SWT.DOUBLE_BUFFERED | SWT.BORDER);
        canvas.addPaintListener(event -> paint(event.gc));
    }

    /** It takes no room when there is nothing to draw. */
    void show(List<Figure> shown) {
        figures = shown;
        canvas.setVisible(!shown.isEmpty());
        canvas.setToolTipText(shown.stream()
                .map(figure -> (figure.label() + " " + figure.shape() + " " + figure.numbers()).strip())
                .collect(Collectors.joining("\n"))
                .replace("&", "&&"));
        canvas.redraw();
    }

    private void paint(GC gc) {
        if (figures.isEmpty()) {
            return;
        }
        Rectangle area = canvas.getClientArea();
        Viewport view = Viewport.fit(figures, area.width, area.height);
        gc.setAntialias(SWT.ON);
        grid(gc, view, area);
        int legend = DOT;
        for (int i = 0; i < figures.size(); i++) {
            gc.setForeground(COLOURS.get(i % COLOURS.size()));
            gc.setBackground(gc.getForeground());
            draw(gc, view, figures.get(i), area.width + area.height);
            Point size = gc.stringExtent(figures.get(i).label());
            gc.drawString(figures.get(i).label(), area.width - legend - size.x, area.height - size.y, true);
            legend += size.x + 2 * DOT;
        }
    }

    private static void grid(GC gc, Viewport view, Rectangle area) {
        long fine = view.step(LEAST_GRID_GAP);
        long numbered = view.step(gc.stringExtent("00000").x);
        int across = (int) (Math.max(area.width, area.height) / (fine * view.scale())) + 1;
        for (int i = 0; i <= across; i++) {
            long x = ((long) Math.floor(view.left() / fine) + i) * fine;
            long y = ((long) Math.floor(view.top() / fine) + i) * fine;
            gc.setAlpha(FAINT);
            gc.drawLine(view.x((double) x), 0, view.x((double) x), area.height);
            gc.drawLine(0, view.y((double) y), area.width, view.y((double) y));
            gc.setAlpha(SOLID - FILL);
            if (x % numbered == 0) {
                gc.drawString(String.valueOf(x), view.x((double) x) + 2, 0, true);
            }
            if (y % numbered == 0 && view.y((double) y) > gc.getFontMetrics().getHeight()) {
                gc.drawString(String.valueOf(y), 2, view.y((double) y), true);
            }
        }
        gc.setLineStyle(SWT.LINE_DASH);
        gc.drawLine(view.x(PAST_A_BYTE), 0, view.x(PAST_A_BYTE), area.height);
        gc.drawLine(0, view.y(PAST_A_BYTE), area.width, view.y(PAST_A_BYTE));
        gc.setLineStyle(SWT.LINE_SOLID);
    }

    private static void draw(GC gc, Viewport view, Figure figure, int reach) {
        int[] at = figure.corners().stream()
                .flatMapToInt(corner -> IntStream.of(view.x(corner.x()), view.y(corner.y())))
                .toArray();
        gc.setLineWidth(2);
        gc.setAlpha(SOLID);
        boolean isDot = IntStream.range(0, at.length).allMatch(i -> at[i] == at[i % 2]);
        if (isDot) {
            gc.fillOval(at[0] - DOT, at[1] - DOT, 2 * DOT, 2 * DOT);
        } else if (figure.shape().equals("line")) {
            double stretch = reach / Math.hypot(at[2] - at[0], at[3] - at[1]);
            int dx = (int) Math.round((at[2] - at[0]) * stretch);
            int dy = (int) Math.round((at[3] - at[1]) * stretch);
            gc.drawLine(at[0] - dx, at[1] - dy, at[0] + dx, at[1] + dy);
        } else if (figure.shape().equals("circle")) {
            gc.drawOval(at[0], at[1], at[4] - at[0], at[5] - at[1]);
            gc.setAlpha(FILL);
            gc.fillOval(at[0], at[1], at[4] - at[0], at[5] - at[1]);
        } else {
            gc.drawPolygon(at);
            gc.setAlpha(FILL);
            gc.fillPolygon(at);
        }
        gc.setAlpha(SOLID);
    }
}
