package org.z80check.toolchain.instruction;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.toolchain.syntax.Snippet;

/** The lines of sjasmplus and z88dk that stand for several instructions. */
final class Fakes {
    private static final Set<String> PAIRS = Set.of("bc", "de", "hl");
    private static final Set<String> ONE_EACH = Set.of("push", "pop", "inc", "dec", "sub", "and", "xor", "or", "cp");

    private static final Set<String> INDEXES = Set.of("ix", "iy");
    private static final Set<String> LEFT_SHIFTS = Set.of("rl", "sla", "sll", "sli");
    private static final Set<String> RIGHT_SHIFTS = Set.of("rr", "sra", "srl");
    private static final Set<String> SUMS = Set.of("add", "adc", "sbc", "sub");

    private Fakes() {}

    /** The real instructions, or none if the line is no fake that is supported. */
    static ImmutableList<Written> expand(Written line) {
        String mnemonic = line.mnemonic();
        int count = line.arguments().size();
        if (count == 2
                && SUMS.contains(mnemonic)
                && (line.argument(0).is("hl") || line.argument(0).is("de"))) {
            return sum(line);
        }
        if (count == 1 && PAIRS.contains(line.argument(0).shape())) {
            return shift(line, line.argument(0));
        }
        if (count > 1 && ONE_EACH.contains(mnemonic)) {
            return line.arguments().collect(argument -> line.as(mnemonic, argument));
        }
        if (count > 2 && count % 2 == 0 && mnemonic.equals("ld")) {
            return Lists.immutable.fromStream(IntStream.range(0, count / 2)
                    .mapToObj(i -> line.as("ld", line.argument(2 * i), line.argument(2 * i + 1))));
        }
        if (count == 2 && mnemonic.equals("ldi") && line.arguments().anySatisfy(Fakes::isPair)) {
            return steppedWord(line);
        }
        if (count == 2 && isStepping(line) && line.arguments().anySatisfy(Argument::isIndexed)) {
            return Lists.immutable.of(
                    line.renamed("ld"), step(line, line.arguments().detect(Argument::isIndexed)));
        }
        ImmutableList<Written> moves = moves(line);
        return moves.isEmpty() && count == 2 && mnemonic.equals("ld")
                ? wordMove(line, line.argument(0), line.argument(1))
                : moves;
    }

    /** As {@link #expand}, for copies between pairs and for moves that step their pointer. */
    static ImmutableList<Written> moves(Written line) {
        if (line.arguments().size() != 2) {
            return Lists.immutable.empty();
        }
        Argument to = line.argument(0);
        Argument from = line.argument(1);
        if (line.mnemonic().equals("ld") && PAIRS.contains(to.shape()) && PAIRS.contains(from.shape())) {
            return Lists.immutable.of(line.as("ld", high(to), high(from)), line.as("ld", low(to), low(from)));
        }
        Written plain = line.map(argument -> argument.is("a") ? argument : argument.as("(hl)"));
        return switch (line.key()) {
            case "ld a,(hl+)", "ld (hl+),a" -> stepped(plain.renamed("ldi"));
            case "ld a,(hl-)", "ld (hl-),a" -> stepped(plain.renamed("ldd"));
            default -> isStepping(line) ? stepped(line) : Lists.immutable.empty();
        };
    }

    /** DE takes HL's part between two exchanges. */
    private static ImmutableList<Written> sum(Written line) {
        boolean subtracts = line.mnemonic().equals("sub");
        Written sum = subtracts ? line.renamed("sbc") : line;
        Written exchange = line.as("ex", line.implied("de"), line.implied("hl"));
        ImmutableList<Written> parts = line.argument(0).is("hl")
                ? Lists.immutable.of(sum)
                : Lists.immutable.of(
                        exchange,
                        sum.map(pair -> pair.is("de") ? pair.as("hl") : pair.is("hl") ? pair.as("de") : pair),
                        exchange);
        return subtracts ? Lists.immutable.of(line.as("or", line.implied("a"))).newWithAll(parts) : parts;
    }

    private static ImmutableList<Written> shift(Written line, Argument pair) {
        String mnemonic = line.mnemonic();
        if (line.key().equals("sla hl")) {
            return Lists.immutable.of(line.as("add", pair, pair));
        } else if (LEFT_SHIFTS.contains(mnemonic)) {
            return Lists.immutable.of(line.as(mnemonic, low(pair)), line.as("rl", high(pair)));
        }
        return RIGHT_SHIFTS.contains(mnemonic)
                ? Lists.immutable.of(line.as(mnemonic, high(pair)), line.as("rr", low(pair)))
                : Lists.immutable.empty();
    }

    private static ImmutableList<Written> steppedWord(Written line) {
        Argument pair = line.arguments().detect(Fakes::isPair);
        return line.arguments()
                .select(memory -> memory.isIndexed() || (memory.is("(hl)") && !pair.is("hl")))
                .flatCollect(memory -> Lists.immutable
                        .of(low(pair), high(pair))
                        .flatCollect(half -> List.of(
                                line.renamed("ld").map(argument -> argument.equals(pair) ? half : argument),
                                step(line, memory))));
    }

    /** No instruction has a half of one of HL, IX and IY beside a half of another, so those go by the stack. */
    private static ImmutableList<Written> indexMove(Written line, Argument to, Argument from) {
        return !to.is(from.shape()) && line.arguments().noneSatisfy(pair -> pair.is("bc") || pair.is("de"))
                ? Lists.immutable.of(line.as("push", from), line.as("pop", to))
                : Lists.immutable.of(line.as("ld", high(to), high(from)), line.as("ld", low(to), low(from)));
    }

    private static ImmutableList<Written> wordMove(Written line, Argument to, Argument from) {
        if (line.arguments().allSatisfy(pair -> isPair(pair) || INDEXES.contains(pair.shape()))) {
            return indexMove(line, to, from);
        }
        Argument pair = PAIRS.contains(to.shape()) ? to : from;
        Argument memory = PAIRS.contains(to.shape()) ? from : to;
        if (!PAIRS.contains(pair.shape())) {
            return Lists.immutable.empty();
        }
        Written first = line.map(argument -> argument.equals(pair) ? low(pair) : argument);
        if (memory.isIndexed()) {
            Snippet offset = memory.value().withText("(" + memory.value().text() + ")+1");
            Argument next = new Argument(memory.shape(), offset, memory.source());
            return Lists.immutable.of(first, line.map(argument -> argument.equals(pair) ? high(pair) : next));
        }
        if (!memory.is("(hl)") || pair.is("hl")) {
            return Lists.immutable.empty();
        }
        Written second = line.map(argument -> argument.equals(pair) ? high(pair) : argument);
        return Lists.immutable.of(
                first, line.as("inc", line.implied("hl")), second, line.as("dec", line.implied("hl")));
    }

    private static ImmutableList<Written> stepped(Written line) {
        return line.arguments()
                .select(argument -> argument.is("(hl)") || argument.is("(de)") || argument.is("(bc)"))
                .take(1)
                .flatCollect(pointer -> List.of(line.renamed("ld"), step(line, pointer)));
    }

    private static boolean isStepping(Written line) {
        return line.mnemonic().equals("ldi") || line.mnemonic().equals("ldd");
    }

    private static Written step(Written line, Argument memory) {
        return line.as(
                line.mnemonic().equals("ldi") ? "inc" : "dec",
                memory.as(memory.shape().substring(1, 3)));
    }

    private static boolean isPair(Argument argument) {
        return PAIRS.contains(argument.shape());
    }

    private static Argument high(Argument pair) {
        return pair.as(isPair(pair) ? pair.shape().substring(0, 1) : pair.shape() + "h");
    }

    private static Argument low(Argument pair) {
        return pair.as(isPair(pair) ? pair.shape().substring(1) : pair.shape() + "l");
    }
}
