package org.z80check.reports.picture;

import java.util.Optional;
import java.util.function.ToLongFunction;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.factory.primitive.LongSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.LongList;
import org.eclipse.collections.api.list.primitive.MutableLongList;
import org.eclipse.collections.api.set.primitive.MutableLongSet;
import org.z80check.kernel.problem.Shape;
import org.z80check.kernel.result.Finding;

/** Figures as text. Each is drawn in its number, {@code #} is where they meet, and {@code ~} stands for columns left out. */
public final class Sketch {
    private static final int MOST_COLUMNS = 48;
    private static final int MOST_ROWS = 18;
    private static final int MOST_FIGURES = 9;
    private static final int CLOSE_UP = 5;
    private static final int KEPT_BESIDE_EDGE = 3;
    private static final long LEFT_OUT = Long.MIN_VALUE;

    private final ListIterable<Finding.Figure> figures;
    private final Bounds bounds;
    private final boolean upright;
    private final boolean closeUp;
    private final long scale;

    /** A large picture is cut to the contact if there is one, since faults are a pixel wide. Otherwise it is scaled. */
    private Sketch(ListIterable<Finding.Figure> figures) {
        this.figures = figures;
        Bounds whole = Bounds.around(figures);
        upright = figures.allSatisfy(figure -> figure.shape() == Shape.BOX || figure.shape() == Shape.POINT);
        Optional<Meeting> contact = upright || scale(whole) == 1
                ? Optional.empty()
                : Meeting.among(figures).filter(near -> near.gap() < CLOSE_UP);
        closeUp = contact.isPresent();
        bounds = contact.map(near -> near.surroundings(2 * CLOSE_UP, CLOSE_UP)
                        .within(whole.union(near.surroundings(0, 0)).grown(1)))
                .orElse(whole);
        scale = upright ? 1 : scale(bounds);
    }

    private static long scale(Bounds bounds) {
        return 1 + Math.max(bounds.width() / MOST_COLUMNS, bounds.height() / MOST_ROWS);
    }

    /** The picture, with a key to its right. */
    public static ImmutableList<String> of(ListIterable<Finding.Figure> all) {
        if (all.isEmpty()) {
            return Lists.immutable.empty();
        }
        Sketch sketch = new Sketch(all.take(MOST_FIGURES));
        MutableList<String> picture = sketch.picture();
        MutableList<String> key = sketch.figures
                .toList()
                .collectWithIndex((figure, i) -> (i + 1) + "  "
                        + (figure.label().isEmpty() ? "" : figure.label() + ": ") + Figures.describe(figure));
        if (all.size() > MOST_FIGURES) {
            key.add("and " + (all.size() - MOST_FIGURES) + " more, not drawn");
        }
        if (sketch.closeUp) {
            key.add("This is a close-up of the contact.");
        } else if (sketch.scale > 1) {
            key.add("One character is " + sketch.scale + " pixels.");
        }
        int width = picture.collectInt(String::length).max();
        MutableList<String> lines = Lists.mutable.empty();
        for (int i = 0; i < Math.max(picture.size(), key.size()); i++) {
            String left = i < picture.size() ? picture.get(i) : "";
            lines.add(i < key.size() ? left + " ".repeat(width - left.length() + 4) + key.get(i) : left);
        }
        return lines.toImmutable();
    }

    /** Rows that look alike are shown once, with the range of y that they stand for. */
    private MutableList<String> picture() {
        LongList columns = samples(Bounds::left, Bounds::right);
        LongList rows = samples(Bounds::top, Bounds::bottom).reject(y -> y == LEFT_OUT);
        MutableList<String> drawn = rows.collect(y -> row(columns, y)).toList();
        MutableList<String> lines = Lists.mutable.empty();
        for (int first = 0; first < drawn.size(); ) {
            int last = first;
            while (upright && last + 1 < drawn.size() && drawn.get(last + 1).equals(drawn.get(first))) {
                last++;
            }
            boolean labelled = upright || first == 0 || last == drawn.size() - 1;
            lines.add(drawn.get(first)
                    + (labelled ? "  y " + rows.get(first) + (last > first ? ".." + rows.get(last) : "") : ""));
            first = last + 1;
        }
        String from = "x " + bounds.left();
        String to = Long.toString(columns.getLast());
        int room = columns.size() - from.length() - to.length();
        lines.add(from + (columns.size() == 1 ? "" : (room > 1 ? " ".repeat(room) : "..") + to));
        return lines;
    }

    private LongList samples(ToLongFunction<Bounds> low, ToLongFunction<Bounds> high) {
        long first = low.applyAsLong(bounds);
        long last = high.applyAsLong(bounds);
        MutableLongList samples = LongLists.mutable.empty();
        if (!upright || last - first < MOST_COLUMNS) {
            for (long at = first; at < last + scale; at += scale) {
                samples.add(at);
            }
            return samples;
        }
        MutableLongSet nearEdges = LongSets.mutable.empty();
        for (Bounds each : figures.collect(Bounds::of)) {
            for (int offset = -KEPT_BESIDE_EDGE; offset <= KEPT_BESIDE_EDGE; offset++) {
                nearEdges.addAll(low.applyAsLong(each) + offset, high.applyAsLong(each) + offset);
            }
        }
        for (long at : nearEdges.select(each -> each >= first && each <= last).toSortedArray()) {
            if (samples.notEmpty() && at > samples.getLast() + 1) {
                samples.add(at == samples.getLast() + 2 ? at - 1 : LEFT_OUT);
            }
            samples.add(at);
        }
        return samples;
    }

    private String row(LongList columns, long y) {
        return columns.collect(x -> x == LEFT_OUT ? '~' : pixel(x, y)).makeString("");
    }

    private char pixel(long x, long y) {
        char pixel = '.';
        for (int i = 0; i < figures.size(); i++) {
            Finding.Figure figure = figures.get(i);
            boolean solid =
                    figure.shape() == Shape.BOX || figure.shape() == Shape.CIRCLE || figure.shape() == Shape.POLYGON;
            // A figure smaller than a character would fall between the samples.
            boolean tiny = scale > 1 && Bounds.of(figure).span() < 2 * scale && figure.shape() != Shape.LINE;
            double reach = tiny ? 0.71 * scale : solid ? 1e-9 : 0.5 * scale;
            if (Figures.distance(figure, (double) x, (double) y) <= reach) {
                pixel = pixel == '.' ? (char) ('1' + i) : '#';
            }
        }
        return pixel;
    }
}
