package org.z80check.reports;

import java.util.function.UnaryOperator;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.z80check.base.Printable;

/** Lines up rows of cells. */
final class Columns {
    /** Text, and the method of {@link Style} that dresses it. */
    record Cell(String text, UnaryOperator<String> dress, boolean right) {
        static Cell left(String text, UnaryOperator<String> dress) {
            return new Cell(Printable.of(text), dress, false);
        }

        static Cell right(String text, UnaryOperator<String> dress) {
            return new Cell(Printable.of(text), dress, true);
        }
    }

    /** One longer cell pushes its own row along, and leaves the others alone. */
    private static final int WIDEST = 60;

    private Columns() {}

    static ImmutableList<String> align(ListIterable<? extends ListIterable<Cell>> rows) {
        int[] widths = new int[rows.collectInt(ListIterable::size).maxIfEmpty(0)];
        rows.each(row -> row.forEachWithIndex((cell, i) ->
                widths[i] = Math.max(widths[i], Math.min(WIDEST, cell.text().length()))));
        return rows.collect(row -> line(row, widths)).toImmutable();
    }

    private static String line(ListIterable<Cell> row, int[] widths) {
        StringBuilder line = new StringBuilder();
        row.forEachWithIndex((cell, i) -> {
            String padding = " ".repeat(Math.max(0, widths[i] - cell.text().length()));
            String text = cell.dress().apply(cell.text());
            line.append(cell.right() ? padding + text : text + padding).append(widths[i] == 0 ? "" : "  ");
        });
        return line.toString().stripTrailing();
    }
}
