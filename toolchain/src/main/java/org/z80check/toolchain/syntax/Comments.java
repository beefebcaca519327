package org.z80check.toolchain.syntax;

import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.Location;
import org.z80check.emulator.program.SourceFile;
import org.z80check.toolchain.dialect.Feature;

/** Removes comments, and leaves every other character in its column. */
public final class Comments {
    private static final Pattern WANTS_GAP =
            Pattern.compile("(?i)\\s*+(?:[\\w.@#]*+:++\\s*+)?(?:(?:export\\s++)?(?:re)?def\\s[^\"]*+|\\w++)");

    private final boolean nested;
    private final boolean verbatim;
    private final String open;
    private final String close;
    private int depth;
    private int openedAt;
    private boolean continued;

    private Comments(Predicate<Feature> has) {
        boolean braced = has.test(Feature.BRACED_COMMENTS);
        this.nested = has.test(Feature.NESTED_COMMENTS) || braced;
        this.verbatim = has.test(Feature.VERBATIM_LINES);
        this.open = braced ? "{" : "/*";
        this.close = braced ? "}" : "*/";
    }

    /** One line of code for each line of the file. */
    public static ImmutableList<String> strip(SourceFile file, Predicate<Feature> has) {
        Comments comments = new Comments(has);
        MutableList<String> code = Lists.mutable.empty();
        for (String line : file.lines()) {
            AsmLimits.LINE_LENGTH.check(line.length(), new Location(file.name(), code.size() + 1, 0));
            // Code that was pasted from a web page is indented with no-break spaces.
            code.add(comments.code(line.contains("\"") ? line : line.replace('\u00a0', ' '), code.size() + 1));
        }
        if (comments.depth > 0) {
            throw new Location(file.name(), comments.openedAt, 0)
                    .error("this comment never ends", "Close it with `" + comments.close + "`.");
        }
        return code.toImmutable();
    }

    /**
     * What stands where RGBDS has dropped a comment or a line's end after some text. It ends the name of an operation,
     * and leaves nothing in a macro's argument.
     */
    static String gapAfter(String before) {
        return WANTS_GAP.matcher(before).matches() ? " " : "";
    }

    private String code(String line, int number) {
        if (depth == 0 && !continued && line.startsWith("*")) {
            return "";
        }
        StringBuilder code = new StringBuilder();
        int i = 0;
        while (i < line.length()
                && (depth > 0 || !(line.charAt(i) == ';' || (!verbatim && line.startsWith("//", i))))) {
            int end = i + open.length();
            if (line.startsWith(open, i) && (depth == 0 || nested)) {
                openedAt = depth++ == 0 ? number : openedAt;
                code.append(" ".repeat(open.length()));
            } else if (depth > 0 && line.startsWith(close, i)) {
                depth--;
                code.append(" ".repeat(open.length()));
            } else if (depth > 0) {
                end = i + 1;
                code.append(' ');
            } else {
                end = Snippet.endOfQuote(line, i) + 1;
                code.append(line, i, end);
            }
            i = end;
        }
        continued = verbatim && code.toString().stripTrailing().endsWith("\\");
        return line.contentEquals(code) ? line : code.toString();
    }
}
