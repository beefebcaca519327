package org.z80check.emulator.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Finds the names that a misspelt one may have meant. */
public final class Suggestions {
    private static final int MOST_SHOWN = 3;
    private static final int LONGEST_NAME = 200;

    private record Match(String name, int distance) {}

    private Suggestions() {}

    /** A question that offers the nearest candidates, or "" when none is near. */
    public static String didYouMean(String name, Iterable<String> candidates) {
        if (name.length() > LONGEST_NAME) {
            return "";
        }
        String wanted = name.toLowerCase(Locale.ROOT);
        int limit = Math.max(1, Math.min(3, (name.length() + 1) / 3));
        List<Match> matches = new ArrayList<>();
        for (String candidate : candidates) {
            String other = candidate.toLowerCase(Locale.ROOT);
            int distance = Math.abs(other.length() - wanted.length()) > limit ? limit + 1 : distance(wanted, other);
            boolean contains = wanted.length() >= 4 && other.contains(wanted);
            if (!candidate.equals(name) && (distance <= limit || contains)) {
                matches.add(new Match(candidate, distance));
            }
        }
        matches.sort(Comparator.comparingInt(Match::distance).thenComparing(Match::name));
        return matches.isEmpty()
                ? ""
                : matches.stream()
                        .filter(match -> match.distance() == matches.get(0).distance())
                        .map(match -> "`" + match.name() + "`")
                        .distinct()
                        .limit(MOST_SHOWN)
                        .collect(Collectors.joining(" or ", "Did you mean ", "?"));
    }

    /** Edit distance, in which swapping two neighbours is one edit. */
    private static int distance(String from, String to) {
        int[][] edits = new int[from.length() + 1][to.length() + 1];
        for (int i = 0; i <= from.length(); i++) {
            for (int j = 0; j <= to.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int replace = edits[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1
                        && j > 1
                        && from.charAt(i - 1) == to.charAt(j - 2)
                        && from.charAt(i - 2) == to.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[from.length()][to.length()];
    }
}
