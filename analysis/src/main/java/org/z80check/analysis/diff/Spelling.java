package org.z80check.analysis.diff;

import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.analysis.build.Build;
import org.z80check.analysis.build.Decoded;
import org.z80check.kernel.problem.ListingLine;

/**
 * How a source writes an instruction's operands. It tells a number from an address, which the bytes cannot.
 *
 * @param names those that are no register, and no function that takes part of an address
 */
record Spelling(String text, ImmutableList<String> names) {
    private static final Pattern NUMBER = Pattern.compile("(?i)(?:[$%&#]|(?<![\\w.])\\d)\\$?[\\dxa-fhq_]*+(?!\\w)");
    private static final Pattern BANK = Pattern.compile("(?i)\\w+\\s*,\\s*(bank\\s*\\([^()]*\\)|:[\\w.@]+)\\s*");
    private static final Pattern NAME = Pattern.compile("[\\w.@\\\\]+");
    private static final Pattern PLAIN = Pattern.compile("(?i)[abcdehl]|bc|de|hl[id]?|sp|i[xy][hl]?|low|high|bank");

    /** It gives nothing for an image, or for a line that is a macro's. */
    static Optional<Spelling> of(Build build, Decoded instruction) {
        ListingLine line = build.line(instruction.position());
        String[] words = line.text().strip().split("\\s+", 2);
        if (!build.program().isSource()
                || words.length < 2
                || !words[0].toLowerCase(Locale.ROOT)
                        .startsWith(instruction.form().mnemonic())) {
            return Optional.empty();
        }
        return Optional.of(new Spelling(
                words[1],
                Lists.immutable.fromStream(NAME.matcher(NUMBER.matcher(words[1]).replaceAll(" "))
                        .results()
                        .map(MatchResult::group)
                        .filter(name -> !PLAIN.matcher(name).matches()))));
    }

    /** Whether the source gives the operand as one number. */
    static boolean isNumber(Build build, Decoded instruction) {
        return of(build, instruction)
                .filter(spelling -> spelling.names.isEmpty()
                        && NUMBER.matcher(spelling.text)
                                .results()
                                .anyMatch(number -> number.group().matches(".*\\w")))
                .isPresent();
    }

    /** Whether it is the number of a label's bank, and no more. */
    boolean isBank() {
        return BANK.matcher(text).matches();
    }

    boolean mentionsBank() {
        return text.contains(":") || text.toLowerCase(Locale.ROOT).contains("bank");
    }

    /** The position of the label that it names, if it names nothing else. */
    OptionalInt label(Build build) {
        return names.size() == 1 ? build.labels().find(names.getOnly()) : OptionalInt.empty();
    }
}
