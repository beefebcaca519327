package org.z80check.eclipse.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Flags as a user types them: blanks part them, and either kind of quote joins them. A backslash is itself. */
public final class Flags {
    /** A lone quote is text, for the sake of {@code --place x=b'}. */
    private static final Pattern PART = Pattern.compile("\"([^\"]*)\"|(?<![^\\s=])'([^']*)'|(\\S)");

    /** Each takes a value. With {@code --entry}, other routines would be left out; with a report, a check's would be overwritten. */
    private static final Set<String> WHOLE_PROGRAM = Set.of(
            "--cpu",
            "--dialect",
            "--symbols",
            "--origin",
            "--source",
            "--include",
            "--define",
            "--seed",
            "--cases",
            "--time",
            "--threads",
            "--corpus");

    private Flags() {}

    public static List<String> split(String text) {
        List<String> words = new ArrayList<>();
        int end = -1;
        for (Matcher part = PART.matcher(text); part.find(); end = part.end()) {
            String start = part.start() == end ? words.remove(words.size() - 1) : "";
            words.add(start + part.group(part.start(1) >= 0 ? 1 : part.start(2) >= 0 ? 2 : 3));
        }
        return List.copyOf(words);
    }

    /** Those that a survey or a diff is given. */
    static List<String> forWholeProgram(List<String> words) {
        return IntStream.range(0, words.size())
                .filter(i -> WHOLE_PROGRAM.contains(words.get(i).split("=", 2)[0])
                        || (i > 0 && WHOLE_PROGRAM.contains(words.get(i - 1))))
                .mapToObj(words::get)
                .toList();
    }

    /** The value that counts, which is the last. */
    static Optional<String> value(List<String> words, String flag) {
        for (int i = words.size() - 1; i >= 0; i--) {
            if (words.get(i).startsWith(flag + "=")) {
                return Optional.of(words.get(i).substring(flag.length() + 1));
            }
            if (i > 0 && words.get(i - 1).equals(flag)) {
                return Optional.of(words.get(i));
            }
        }
        return Optional.empty();
    }
}
