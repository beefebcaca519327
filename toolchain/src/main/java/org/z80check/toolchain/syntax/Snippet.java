package org.z80check.toolchain.syntax;

import java.util.Locale;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.base.Printable;

/** A piece of a source line without white space at its ends, and where it starts. Only RGBDS has {@code hashInNames}. */
public record Snippet(String text, Location location, boolean hashInNames) {
    private static final int LONGEST_QUOTED = 60;

    public Snippet(String text, Location location) {
        this(text, location, false);
    }

    public static boolean isNamePart(char c) {
        return (c < 0x80 && Character.isLetterOrDigit(c)) || c == '_' || c == '.' || c == '@' || c == '$' || c == '?';
    }

    /** The end of the run of name characters that starts at {@code start}. */
    public int endOfName(int start) {
        int end = start;
        while (end < text.length()
                && (isNamePart(text.charAt(end)) || (hashInNames && end > start && text.charAt(end) == '#'))) {
            end++;
        }
        return end;
    }

    /** The index of the quote that closes a string opened at {@code start}, or {@code start} if none opens there. */
    public static int endOfQuote(String text, int start) {
        char quote = text.charAt(start);
        char before = start > 0 ? text.charAt(start - 1) : ' ';
        // The mark in af' opens nothing.
        if (before == '\\' || (quote != '"' && (quote != '\'' || isNamePart(before)))) {
            return start;
        }
        for (int i = start + 1; i < text.length(); i++) {
            boolean doubled = quote == '\'' && text.startsWith("''", i);
            if (text.charAt(i) == quote && !doubled) {
                return i;
            }
            boolean escape = text.charAt(i) == '\\'
                    && (quote == '"' || text.startsWith("''", i + 1) || text.startsWith("\\'", i + 1));
            i += doubled || escape ? 1 : 0;
        }
        return start;
    }

    public Snippet slice(int start, int end) {
        int first = start;
        int last = end;
        while (first < last && text.charAt(first) <= ' ') {
            first++;
        }
        while (first < last && text.charAt(last - 1) <= ' ') {
            last--;
        }
        return first == 0 && last == text.length()
                ? this
                : new Snippet(text.substring(first, last), at(first), hashInNames);
    }

    public Snippet from(int start) {
        return slice(start, text.length());
    }

    /** Other text that stands in this one's place. */
    public Snippet withText(String other) {
        return new Snippet(other, location, hashInNames);
    }

    public Location at(int index) {
        return index == 0 ? location : new Location(location.file(), location.line(), location.column() + index);
    }

    /** The name that it starts with, which may be empty. */
    public Snippet word() {
        return slice(0, endOfName(0));
    }

    public Snippet afterWord() {
        return from(endOfName(0));
    }

    /** WLA-DX lets the name after a directive stand in quotes. */
    public Snippet withFirstUnquoted() {
        int end = text.startsWith("\"") ? endOfQuote(text, 0) : 0;
        return end > 1 ? withText(text.substring(1, end) + text.substring(end + 1)) : this;
    }

    /** What follows {@code mark} if it starts with that, else all of it. */
    public Snippet without(String mark) {
        return text.startsWith(mark) ? from(mark.length()) : this;
    }

    public boolean startsWith(String mark) {
        return text.startsWith(mark);
    }

    public boolean isEmpty() {
        return text.isEmpty();
    }

    public boolean isName() {
        return !isEmpty() && endOfName(0) == text.length();
    }

    public boolean isString() {
        return text.length() >= 2 && endOfQuote(text, 0) == text.length() - 1;
    }

    public boolean is(String lowerCase) {
        return text.equalsIgnoreCase(lowerCase);
    }

    public String lower() {
        return text.toLowerCase(Locale.ROOT);
    }

    /** The index of the bracket that closes the one at {@code open}, or -1. */
    public int closing(int open) {
        int depth = 0;
        for (int i = open; i < text.length(); i = endOfQuote(text, i) + 1) {
            depth += depthChange(text.charAt(i));
            if (depth == 0) {
                return i;
            }
        }
        return -1;
    }

    /** What is between the brackets, if one pair that starts with {@code open} holds all of it. */
    public Optional<Snippet> inside(char open) {
        boolean enclosed = text.length() >= 2
                && text.charAt(0) == open
                && text.endsWith(open == '(' ? ")" : "]")
                && closing(0) == text.length() - 1;
        return enclosed ? Optional.of(slice(1, text.length() - 1)) : Optional.empty();
    }

    /** The parts between commas that are outside brackets and strings. Empty text has none. */
    public ImmutableList<Snippet> items() {
        return isEmpty() ? Lists.immutable.empty() : split(Integer.MAX_VALUE).toImmutable();
    }

    /** The first of {@link #items}, or empty text. */
    public Snippet firstItem() {
        return split(1).getFirst();
    }

    private MutableList<Snippet> split(int mostCommas) {
        MutableList<Snippet> items = Lists.mutable.empty();
        int depth = 0;
        int start = 0;
        for (int i = 0; i < text.length() && items.size() < mostCommas; i = endOfQuote(text, i) + 1) {
            depth += depthChange(text.charAt(i));
            if (text.charAt(i) == ',' && depth <= 0) {
                items.add(slice(start, i));
                start = i + 1;
            }
        }
        return items.with(from(start));
    }

    private static int depthChange(char c) {
        return switch (c) {
            case '(', '[' -> 1;
            case ')', ']' -> -1;
            default -> 0;
        };
    }

    /** The text for a message, in backquotes and cut short if long. */
    public String quoted() {
        String shown = text.length() > LONGEST_QUOTED ? text.substring(0, LONGEST_QUOTED) + "..." : text;
        return "`" + Printable.masked(shown.replace('\t', ' '), "") + "`";
    }

    public InputException error(String problem, String advice) {
        return location.error(problem, advice);
    }

    public InputException error(String problem) {
        return error(problem, "");
    }

    /** The refusal of something that the real assembler may well take. */
    public InputException unsupported(String what) {
        return error(
                        "the built-in assembler does not support " + what,
                        "Build with your own assembler, and check the image with its symbol file (--symbols).")
                .limitation();
    }
}
