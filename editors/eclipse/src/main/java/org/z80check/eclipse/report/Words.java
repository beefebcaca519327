package org.z80check.eclipse.report;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The phrases that several items share. */
final class Words {
    private static final int NAMES_IN_A_ROW = 6;

    private Words() {}

    static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    static String all(List<String> names) {
        return names.isEmpty() ? "nothing" : String.join(", ", names);
    }

    /** Short enough for a row. Several flags are one word. */
    static String brief(List<String> names) {
        boolean several =
                names.stream().filter(name -> name.startsWith("flag.")).count() > 1;
        List<String> words = names.stream()
                .map(name -> several && name.startsWith("flag.") ? "flags" : name)
                .distinct()
                .toList();
        int rest = words.size() - NAMES_IN_A_ROW;
        return rest > 0 ? all(words.subList(0, NAMES_IN_A_ROW)) + " and " + rest + " more" : all(words);
    }

    static String input(Map<String, Long> values) {
        return "Input: "
                + (values.isEmpty()
                        ? "all zeros"
                        : values.entrySet().stream()
                                .map(value -> value.getKey() + " = " + value.getValue())
                                .collect(Collectors.joining(", ")));
    }

    static List<String> remarks(List<String> restsOn, List<String> notes) {
        return Stream.concat(restsOn.stream().map(assumption -> "Rests on: " + assumption), notes.stream())
                .toList();
    }
}
