package org.z80check.toolchain.syntax;

import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.collections.api.factory.Lists;
import org.z80check.emulator.program.SourceFile;

/** Rewrites RGBDS's raw strings, and those that span lines, as plain ones. Every other line keeps its number. */
final class LongStrings {
    private static final String TRIPLE = "\"\"\"";

    private static final Pattern UNUSUAL = Pattern.compile("\"\"\"|#\"|\\\\\\s*(?:;|$)");

    private final String text;
    private final StringBuilder result = new StringBuilder();
    private int position;
    private int linesOwed;

    private LongStrings(String text) {
        this.text = text;
    }

    static SourceFile flattened(SourceFile file) {
        boolean needed = file.lines()
                .anySatisfy(line -> line.contains("/*")
                        || (line.contains("\"") && UNUSUAL.matcher(line).find()));
        return needed
                ? new SourceFile(
                        file.name(),
                        Lists.immutable.fromStream(new LongStrings(file.lines().makeString("", "\n", "\n"))
                                .flatten()
                                .lines()))
                : file;
    }

    private String flatten() {
        while (position < text.length()) {
            char next = text.charAt(position);
            if (next == '"' || text.startsWith("#\"", position)) {
                string();
            } else if (next == '\n') {
                copyTo(position + 1);
                result.append("\n".repeat(linesOwed));
                linesOwed = 0;
            } else if (next == ';') {
                copyTo(text.indexOf('\n', position));
            } else if (text.startsWith("/*", position)) {
                comment();
            } else {
                copyTo(position
                        + (text.startsWith("'\"'", position) || text.startsWith("';'", position)
                                ? 3
                                : text.startsWith("\\\"", position) ? 2 : 1));
            }
        }
        return result.toString();
    }

    /** A statement goes on after a comment that spans lines. */
    private void comment() {
        int close = text.indexOf("*/", position + 2);
        int end = close < 0 ? text.length() : close + 2;
        String before =
                text.substring(text.lastIndexOf('\n', position) + 1, position).stripLeading();
        int lines = StringUtils.countMatches(text.substring(position, end), '\n');
        if (!before.isEmpty() && close >= 0) {
            linesOwed += lines;
            position = end;
            result.append(Comments.gapAfter(before));
        } else {
            copyTo(end);
        }
    }

    private void string() {
        boolean raw = text.charAt(position) == '#';
        position += raw ? 1 : 0;
        String mark = text.startsWith(TRIPLE, position) ? TRIPLE : "\"";
        result.append('"');
        for (position += mark.length(); position < text.length() && !text.startsWith(mark, position); position++) {
            char next = text.charAt(position);
            if (next == '\n' && !mark.equals(TRIPLE)) {
                return;
            } else if (next == '\\' && !raw) {
                escape();
            } else if (next == '\n') {
                result.append("\\n");
                linesOwed++;
            } else {
                result.append(next == '"' || (raw && (next == '\\' || next == '{')) ? "\\" : "")
                        .append(next);
            }
        }
        result.append(position < text.length() ? "\"" : "");
        position += mark.length();
    }

    /** A backslash at the end of a line joins the next to it. */
    private void escape() {
        int end = text.indexOf('\n', position);
        String rest = text.substring(position + 1, end).stripLeading();
        if (rest.isEmpty() || rest.startsWith(";")) {
            position = end;
            linesOwed++;
        } else {
            result.append('\\').append(text.charAt(++position));
        }
    }

    private void copyTo(int end) {
        result.append(text, position, end);
        position = end;
    }
}
