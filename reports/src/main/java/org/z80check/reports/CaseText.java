package org.z80check.reports;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.kernel.result.Finding;
import org.z80check.reports.picture.Sketch;

/** A case as plain lines: its inputs, its picture and its layout. They are not yet safe to print. */
final class CaseText {
    private static final int LINE_LENGTH = 100;

    private CaseText() {}

    static MutableList<String> lines(String layout, ListIterable<String> inputs, ListIterable<Finding.Figure> figures) {
        MutableList<String> lines = Lists.mutable.empty();
        for (String phrase : inputs) {
            if (lines.notEmpty() && lines.getLast().length() + phrase.length() < LINE_LENGTH) {
                lines.set(lines.size() - 1, lines.getLast() + "   " + phrase);
            } else {
                lines.add(phrase);
            }
        }
        Sketch.of(figures).each(line -> lines.add("  " + line));
        if (!layout.isEmpty()) {
            lines.add("Layout: " + layout);
        }
        return lines;
    }
}
