package org.z80check.optimizer.text;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.emulator.program.SourceLine;
import org.z80check.optimizer.code.Territory;
import org.z80check.toolchain.dialect.Dialect;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.dialect.Grammar;

/** How the user writes instructions: as most of the routine's lines do, or else the program's, or else as the dialect wants. */
public final class Habits {
    private static final int MOST_LINES = 3000;
    private static final Pattern GAP = Pattern.compile("\\w+(\\s+)\\S.*");

    private final ImmutableList<String> own;
    private final ImmutableList<String> others;
    private final ImmutableList<Dialect> dialects;

    /** An image has no {@code grammar}. Most for the Game Boy come from RGBDS. */
    public Habits(Territory territory, Optional<Grammar> grammar) {
        dialects = grammar.map(Grammar::candidates)
                .orElse(
                        territory.program().platform().isGameBoy()
                                        && territory.line(0).location().isEmpty()
                                ? Lists.immutable.of(Dialect.RGBDS)
                                : Lists.immutable.empty());
        own = Lists.immutable.fromStream(IntStream.range(0, territory.size())
                .mapToObj(i -> territory.line(i).text()));
        others = territory.usual().linked().image().lines().take(MOST_LINES).collect(SourceLine::text);
    }

    public boolean all(Feature feature) {
        return dialects.notEmpty() && dialects.allSatisfy(dialect -> dialect.has(feature));
    }

    /** SDCC's assembler refuses them. */
    public boolean takesUndocumented() {
        return !isOnly(Dialect.SDAS);
    }

    boolean isOnly(Dialect dialect) {
        return dialects.equals(List.of(dialect));
    }

    /** Whether lines match the one pattern more often than the other. */
    boolean prefers(String one, String other, boolean otherwise) {
        for (ImmutableList<String> lines : List.of(own, others)) {
            int lead = count(lines, one) - count(lines, other);
            if (lead != 0) {
                return lead > 0;
            }
        }
        return otherwise;
    }

    /** What follows a mnemonic: a tab, a space, or spaces up to a column. */
    String gapAfter(String mnemonic) {
        MutableList<Matcher> gaps = own.toList().collect(GAP::matcher).select(Matcher::matches);
        if (2 * gaps.count(gap -> gap.group(1).contains("\t")) > gaps.size()) {
            return "\t";
        }
        int column = gaps.select(gap -> gap.group(1).length() > 1)
                .collectInt(gap -> gap.end(1))
                .minIfEmpty(0);
        return " "
                .repeat(
                        2 * gaps.count(gap -> gap.end(1) == column) > gaps.size()
                                ? Math.max(1, column - mnemonic.length())
                                : 1);
    }

    String hex(int value, int digits) {
        String text = String.format(
                prefers("(\\$|0x|#)\\d*[a-f]", "(\\$|0x|#)\\d*[A-F]|\\d[A-F]\\w*[hH]\\b", false)
                        ? "%0" + digits + "x"
                        : "%0" + digits + "X",
                value);
        if (all(Feature.HASH_IMMEDIATES) || prefers("\\b0x", "\\$\\p{XDigit}|\\b\\d\\p{XDigit}*[hH]\\b", false)) {
            return "0x" + text;
        }
        if (prefers("\\b\\d\\p{XDigit}*[hH]\\b", "[$#]\\p{XDigit}", false)) {
            return (Character.isDigit(text.charAt(0)) ? "" : "0") + text + "h";
        }
        return (prefers("#\\p{XDigit}+\\b", "\\$\\p{XDigit}", false) ? "#" : "$") + text;
    }

    private static int count(ImmutableList<String> lines, String regex) {
        Pattern pattern = Pattern.compile(regex);
        return lines.count(line -> pattern.matcher(line).find());
    }
}
