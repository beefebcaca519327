package org.z80check.base;

import java.util.Locale;
import java.util.regex.Pattern;

/** Keeps users' text from steering a terminal, reordering a line or breaking an XML file. */
public final class Printable {
    private static final Pattern HIDDEN = Pattern.compile("[\\p{Cc}\\p{Cf}]");
    private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}\\uFFFE\\uFFFF]");

    private Printable() {}

    /** One line in which a tab is a space, and any other control or invisible character is its code in brackets. */
    public static String of(String text) {
        return UNSAFE.matcher(text.replace('\t', ' '))
                .replaceAll(match ->
                        String.format(Locale.ROOT, "<U+%04X>", match.group().codePointAt(0)));
    }

    /** The text with {@code ?} for each control or invisible character, but for those that are {@code kept}. */
    public static String masked(String text, String kept) {
        return HIDDEN.matcher(text).replaceAll(match -> kept.contains(match.group()) ? match.group() : "?");
    }
}
