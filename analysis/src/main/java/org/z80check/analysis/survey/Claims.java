package org.z80check.analysis.survey;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.isa.Register;

/**
 * What a header comment says about the registers that its routine changes.
 *
 * @param denied those that it says, or leaves a reader to think, are kept
 * @param line the index of the comment's line that says so
 */
record Claims(Set<Register> denied, int line) {
    private static final String CHANGES =
            "destroy|clobber|modif|trash|corrupt|affect|change|kill|alter|smash|garbage|used? registers|registers? used";
    private static final String KEEPS = "preserv|keep|kept|unchanged|intact|saves|saved";
    private static final Pattern HEADING = Pattern.compile("(?i)\\W*?(?:@(\\w+)|([a-z][a-z /-]{0,30}?)\\s*:)(.*)");
    private static final Pattern LEADING =
            Pattern.compile("(?i)\\W*(?:(?:it|this routine|also)\\s+)?((?:" + CHANGES + "|" + KEEPS + ")\\w*)\\b(.*)");
    private static final Pattern TRAILING =
            Pattern.compile("(?i)(.*?)\\b(?:(?:is|are|gets?)\\s+)?((?:" + CHANGES + "|" + KEEPS + ")\\w*ed)\\W*");
    private static final Pattern INPUTS = Pattern.compile(
            "(?i)(?:.*\\b)?(?:in|ins|inputs?|entry|params?|parameters?|args?|arguments?|reads|takes|requires|expects)\\b.*");
    private static final Pattern NOTHING = Pattern.compile("(?i)\\W*(?:(?:none|nothing|no registers|n/a)\\b.*)?");
    private static final Pattern EVERYTHING =
            Pattern.compile("(?i).*\\b(?:all|everything|any|most|others?|rest|lots|etc|see|same)\\b.*");
    private static final Pattern NAME = Pattern.compile(
            "(?i)(?<![\\w$.#%'])(a(?!\\s+(?!and\\b|is\\b|or\\b|[a-z]{1,2}\\b)[a-z])|[bcdehlf]|af|ixh|ixl|iyh|iyl|(?:af|bc|de|hl|ix|iy){1,3})('?)(?![\\w])");

    private enum Part {
        INPUT,
        CHANGED,
        KEPT,
        OTHER
    }

    /** It gives nothing unless the comment lists what is changed or kept. Flags never count, since most headers leave them out. */
    static Optional<Claims> of(HeaderComment comment, ImmutableList<Register> registers) {
        Map<Part, Set<Register>> named = new EnumMap<>(Part.class);
        Stream.of(Part.values()).forEach(part -> named.put(part, EnumSet.noneOf(Register.class)));
        Map<Part, Integer> listedAt = new EnumMap<>(Part.class);
        boolean open = false;
        Part part = Part.OTHER;
        int heading = 0;
        for (int i = 0; i < comment.lines().size(); i++) {
            // A line may hold several sentences, each with a heading of its own.
            for (String sentence : comment.lines().get(i).split("(?<=[.;])\\s+|\\s{2,}(?=[A-Z][a-z]+:)", -1)) {
                Matcher titled = HEADING.matcher(sentence);
                Matcher leading = LEADING.matcher(sentence);
                Matcher trailing = TRAILING.matcher(sentence);
                boolean hasTitle = titled.matches()
                        && !NAME.matcher(Objects.toString(titled.group(2), "")).matches();
                String rest = sentence;
                Part own = part;
                if (hasTitle) {
                    part = own = partOf(Objects.requireNonNullElse(titled.group(1), titled.group(2)));
                    rest = titled.group(3);
                    heading = i;
                } else if (leading.matches() && isList(leading.group(2))) {
                    own = partOf(leading.group(1));
                    rest = leading.group(2);
                    heading = i;
                } else if (trailing.matches() && isList(trailing.group(1))) {
                    own = partOf(trailing.group(2));
                    rest = trailing.group(1);
                    heading = i;
                } else if ((part == Part.KEPT && !isList(sentence)) || !sentence.matches("(?s).*\\w.*")) {
                    part = own =
                            sentence.isBlank() && part != Part.INPUT && !listedAt.containsKey(part) ? part : Part.OTHER;
                }
                Set<Register> found = registersIn(rest);
                boolean vague = own == Part.KEPT && !isList(rest);
                open |= own == Part.CHANGED && EVERYTHING.matcher(rest).matches();
                requireNonNull(named.get(vague ? Part.OTHER : own)).addAll(found);
                if (!vague
                        && (!found.isEmpty()
                                || (!rest.isBlank() && NOTHING.matcher(rest).matches()))) {
                    listedAt.putIfAbsent(own, heading);
                }
            }
        }
        Set<Register> denied = EnumSet.noneOf(Register.class);
        if (listedAt.containsKey(Part.CHANGED) && !open) {
            denied.addAll(registers.castToList());
            denied.removeAll(requireNonNull(named.get(Part.OTHER)));
        }
        denied.addAll(requireNonNull(named.get(Part.KEPT)));
        denied.removeAll(requireNonNull(named.get(Part.CHANGED)));
        denied.removeIf(register ->
                register.isFlag() || register == Register.SHADOW_F || register.compareTo(Register.SHADOW_L) > 0);
        return Optional.ofNullable(listedAt.getOrDefault(Part.CHANGED, listedAt.get(Part.KEPT)))
                .map(line -> new Claims(denied, line));
    }

    private static Part partOf(String title) {
        String words = title.toLowerCase(Locale.ROOT).strip();
        if (words.matches(".*(?:" + KEEPS + "|\\bnot |\\bun(?:" + CHANGES + ")).*")) {
            return Part.KEPT;
        } else if (words.matches(".*\\b(?:" + CHANGES + ").*|uses?|used")) {
            return Part.CHANGED;
        }
        return INPUTS.matcher(words).matches() && !words.matches(".*(?:out|return|result).*") ? Part.INPUT : Part.OTHER;
    }

    /** Whether some text is little but the names of registers. */
    private static boolean isList(String text) {
        String rest = NAME.matcher(text)
                .replaceAll("")
                .replaceAll("(?i)\\b(?:and|the|only|also|registers?|flags?|carry)\\b", "");
        return !text.isBlank()
                && (!rest.matches("(?s).*\\w.*") || NOTHING.matcher(text).matches());
    }

    private static Set<Register> registersIn(String text) {
        Set<Register> found = EnumSet.noneOf(Register.class);
        boolean shadows = text.matches("(?i).*\\b(?:shadow|alternate|alternative)\\b.*");
        NAME.matcher(text).results().forEach(match -> {
            String name = match.group(1).toLowerCase(Locale.ROOT);
            for (Register register : Register.values()) {
                String own = register.label().replace("'", "");
                boolean half = own.length() == 1
                        ? name.replaceAll("i[xy][hl]?", "").contains(own)
                        : own.matches("i[xy][hl]")
                                && (name.equals(own) || (name.length() != 3 && name.contains(own.substring(0, 2))));
                if (half && register.label().endsWith("'") == !match.group(2).isEmpty()) {
                    found.add(register);
                }
            }
        });
        if (shadows) {
            found.addAll(EnumSet.range(Register.SHADOW_A, Register.SHADOW_L));
        }
        return found;
    }
}
