package org.z80check.eclipse.editor;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A coloured stretch of a contract. A keyword counts only where one can stand, so a field named {@code size} is plain. */
record Word(Kind kind, int start, int end) {
    enum Kind {
        COMMENT("//.*"),
        STRING("\"[^\"\\r\\n]*\"?"),
        NUMBER("(?<![\\w$])[$\\d]\\w*|'.'|(?<![\\w)\\]] ?)%[01][01_]*\\b"),
        KEYWORD("^[ \\t]*(?:contract|input|table|scratch|output|struct|cpu|entry|clobbers|preserves|pops|setup|budget"
                + "|limit(?: +(?:cycles|stack|size))?|layout(?: +(?:one-page|packed))?"
                + "|allow(?: +(?:ports|bank-switching|self-modifying|overlap))?"
                + "|interrupts(?: +(?:on|off|any))?|video(?: +(?:off|vblank|any))?|handler|atomic|spacing|bank"
                + "|const|stub|require|expect|ensure|boundary|draw|let|fn|option|set|place|fix|typical|vary)"
                + "(?=[ \\t]+[^:=\\s]|[ \\t]*$)"
                + "|(?<=[\\w)\\]\"'][ \\t]{1,40})"
                + "(?:extends|in(?: +port)?|at|bits?|typical|aligned|for|when|clobbers|sets|pops|cycles)"
                + "(?=[ \\t]+[-\\w$%\"'(\\[!~])(?! +(?:in|at) )"),
        BUILT_IN("(?<![\\w.])(?:bool|[ui](?:8|16|32))\\b"
                + "|(?<![\\w.])(?:abs|min|max|all|any|sum|after|address|length|sizeof|offset"
                + "|point|segment|line|circle|box|polygon|meets|overlaps|touches)(?=\\()");

        private final String pattern;

        Kind(String pattern) {
            this.pattern = pattern;
        }
    }

    private static final Pattern ANY = Pattern.compile(
            Stream.of(Kind.values()).map(kind -> "(" + kind.pattern + ")").collect(Collectors.joining("|")),
            Pattern.MULTILINE);

    /** The text must start at the start of a line. */
    static List<Word> in(String text) {
        return ANY.matcher(text).results().map(Word::of).toList();
    }

    private static Word of(MatchResult match) {
        Kind kind = Stream.of(Kind.values())
                .filter(each -> match.start(each.ordinal() + 1) >= 0)
                .findFirst()
                .orElseThrow();
        return new Word(kind, match.start(), match.end());
    }
}
