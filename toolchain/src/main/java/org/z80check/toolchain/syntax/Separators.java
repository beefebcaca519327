package org.z80check.toolchain.syntax;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.Location;
import org.z80check.emulator.program.SourceFile;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.dialect.Grammar;

/** Cuts lines into statements, and joins those that go on in the next line. */
public record Separators(Grammar grammar, Predicate<String> isMnemonic) {
    private static final Pattern LABEL_WITH_OFFSET = Pattern.compile("([\\w.@]+)\\+(\\d):");
    private static final Pattern DEFINITION = Pattern.compile("(?i)[#.]define\\b");

    public ImmutableList<Snippet> statements(SourceFile file) {
        ImmutableList<String> code =
                Comments.strip(grammar.all(Feature.LONG_STRINGS) ? LongStrings.flattened(file) : file, grammar::all);
        MutableList<Snippet> statements = Lists.mutable.empty();
        int next = 0;
        while (next < code.size()) {
            Snippet line = new Snippet(
                            code.get(next), new Location(file.name(), ++next, 1), grammar.all(Feature.HASH_IN_NAMES))
                    .from(0);
            while (line.text().endsWith("\\") && grammar.all(Feature.BACKSLASH_CONTINUES) && next < code.size()) {
                String head = line.text().substring(0, line.text().length() - 1);
                String tail = code.get(next++);
                boolean spaced = !head.equals(head.stripTrailing()) || !tail.equals(tail.stripLeading());
                line = line.withText(head
                                + (spaced ? "" : grammar.all(Feature.VERBATIM_LINES) ? Comments.gapAfter(head) : " ")
                                + tail)
                        .from(0);
                AsmLimits.LINE_LENGTH.check(line.text().length(), line.location());
            }
            statements.addAllIterable(isDefinition(line) ? List.of(line) : split(line));
            AsmLimits.LINES.check(statements.size(), line.location());
        }
        return statements.toImmutable();
    }

    /** The statements of text that a replacement made, which may hold line ends. */
    public ImmutableList<Snippet> splitLines(Snippet text) {
        if (isDefinition(text)) {
            return Lists.immutable.of(text);
        } else if (text.text().indexOf('\n') < 0) {
            return split(text.withText(text.text().strip()));
        }
        return Lists.immutable.fromStream(text.text().lines()).flatCollect(line -> split(text.withText(line.strip())));
    }

    public ImmutableList<Snippet> split(Snippet line) {
        String text = line.text();
        if (text.indexOf(':') < 0 && text.indexOf('\\') < 0) {
            return line.isEmpty() ? Lists.immutable.empty() : Lists.immutable.of(line);
        }
        MutableList<Snippet> pieces = Lists.mutable.empty();
        int start = 0;
        int i = endOfLabel(line);
        Matcher offset = LABEL_WITH_OFFSET.matcher(text);
        if (grammar.all(Feature.STATEMENT_PREFIXES) && line.location().column() == 1 && offset.lookingAt()) {
            return Lists.immutable
                    .of(line.withText(offset.group(1) + " equ $+" + offset.group(2)))
                    .newWithAll(split(line.from(offset.end())));
        }
        // All that follows a macro's name is its arguments.
        boolean whole = grammar.all(Feature.DOUBLE_COLON_SEPARATES)
                && !isOperation(line.from(i).word())
                && !(line.startsWith(".") && isOperation(line.afterWord().word()));
        while (i < text.length() && !whole) {
            int width = separatorWidth(text, i);
            if (width > 0) {
                pieces.add(line.slice(start, i));
                start = i + width;
            }
            i = width > 0 ? start : Snippet.endOfQuote(text, i) + 1;
        }
        return pieces.with(line.from(start)).reject(Snippet::isEmpty).toImmutable();
    }

    private static boolean isDefinition(Snippet line) {
        return (line.startsWith("#") || line.startsWith("."))
                && DEFINITION.matcher(line.text()).lookingAt();
    }

    private boolean isOperation(Snippet word) {
        return isMnemonic.test(word.lower()) || grammar.directive(word.lower()).isPresent();
    }

    /** The colons of a label separate nothing. */
    private int endOfLabel(Snippet line) {
        String text = line.text();
        int end = 0;
        while (end < text.length() && text.charAt(end) > ' ' && ":=\"'".indexOf(text.charAt(end)) < 0) {
            end++;
        }
        boolean indented = line.location().column() > 1;
        boolean instruction = grammar.all(Feature.FIRST_COLUMN_IS_LABEL)
                || isMnemonic.test(line.word().lower());
        if (!text.startsWith(":", end) || (indented && instruction)) {
            return 0;
        }
        return end + (text.startsWith("::", end) ? 2 : 1);
    }

    private int separatorWidth(String text, int i) {
        char after = i + 1 < text.length() ? text.charAt(i + 1) : ' ';
        if (text.charAt(i) == '\\') {
            boolean argument = grammar.any(Feature.NUMBERED_ARGUMENTS) && after > ' ' && !Character.isLetter(after);
            return grammar.any(Feature.BACKSLASH_SEPARATES) && !argument ? 1 : 0;
        }
        if (text.charAt(i) != ':') {
            return 0;
        }
        if (after == ':' && grammar.any(Feature.DOUBLE_COLON_SEPARATES)) {
            return 2;
        }
        return grammar.any(Feature.COLON_SEPARATES) ? 1 : 0;
    }
}
