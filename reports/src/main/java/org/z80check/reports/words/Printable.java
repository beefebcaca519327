package org.z80check.reports.words;

import java.util.Locale;

/** Keeps users' text from steering a terminal, reordering a line or breaking an XML file. */
public final class Printable {
    private Printable() {}

    /** One line in which a tab is a space, and any other control or invisible character is its code in brackets. */
    public static String of(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); ) {
            int point = text.codePointAt(i);
            i += Character.charCount(point);
            if (point == '\t') {
                safe.append(' ');
            } else if (isUnsafe(point)) {
                safe.append(String.format(Locale.ROOT, "<U+%04X>", point));
            } else {
                safe.appendCodePoint(point);
            }
        }
        return safe.toString();
    }

    private static boolean isUnsafe(int point) {
        return switch (Character.getType(point)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> true;
            default -> point == 0xFFFE || point == 0xFFFF;
        };
    }
}
