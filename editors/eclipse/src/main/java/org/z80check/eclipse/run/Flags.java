package org.z80check.eclipse.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Flags as a user types them: blanks part them, and either kind of quote joins them. A backslash is itself. */
public final class Flags {
    /** A lone quote is text, for the sake of {@code --place x=b'}. */
    private static final Pattern PART = Pattern.compile("\"([^\"]*)\"|(?<![^\\s=])'([^']*)'|(\\S)");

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
