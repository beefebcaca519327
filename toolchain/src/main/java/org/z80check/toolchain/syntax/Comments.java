package org.z80check.toolchain.syntax;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.Location;
import org.z80check.emulator.program.SourceFile;

/** Removes comments, and leaves every other character in its column. */
public final class Comments {
    private final boolean nested;
    private int depth;
    private int openedAt;

    private Comments(boolean nested) {
        this.nested = nested;
    }

    /** One line of code for each line of the file. */
    public static ImmutableList<String> strip(SourceFile file, boolean nested) {
        Comments comments = new Comments(nested);
        MutableList<String> code = Lists.mutable.empty();
        for (String line : file.lines()) {
            AsmLimits.LINE_LENGTH.check(line.length(), new Location(file.name(), code.size() + 1, 0));
            // Code that was pasted from a web page is indented with no-break spaces.
            code.add(comments.code(line.contains("\"") ? line : line.replace('\u00a0', ' '), code.size() + 1));
        }
        if (comments.depth > 0) {
            throw new Location(file.name(), comments.openedAt, 0)
                    .error("this comment never ends", "Close it with `*/`.");
        }
        return code.toImmutable();
    }

    private String code(String line, int number) {
        if (depth == 0 && line.startsWith("*")) {
            return "";
        }
        StringBuilder code = new StringBuilder();
        int i = 0;
        while (i < line.length() && (depth > 0 || !(line.charAt(i) == ';' || line.startsWith("//", i)))) {
            int end = i + 2;
            if (line.startsWith("/*", i) && (depth == 0 || nested)) {
                openedAt = depth++ == 0 ? number : openedAt;
                code.append("  ");
            } else if (depth > 0 && line.startsWith("*/", i)) {
                depth--;
                code.append("  ");
            } else if (depth > 0) {
                end = i + 1;
                code.append(' ');
            } else {
                end = Snippet.endOfQuote(line, i) + 1;
                code.append(line, i, end);
            }
            i = end;
        }
        return line.contentEquals(code) ? line : code.toString();
    }
}
