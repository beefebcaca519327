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

    private Fakes() {}

    /** The real instructions, or none if the line is no fake that is supported. */
    static ImmutableList<Written> expand(Written line) {
        String mnemonic = line.mnemonic();
        int count = line.arguments().size();
        if (count == 2 && mnemonic.equals("sub") && line.argument(0).is("hl")) {
            return Lists.immutable.of(line.as("or", line.implied("a")), line.renamed("sbc"));
        }
        if (count > 1 && ONE_EACH.contains(mnemonic)) {
            return line.arguments().collect(argument -> line.as(mnemonic, argument));
        }
        if (count > 2 && count % 2 == 0 && mnemonic.equals("ld")) {
            return Lists.immutable.fromStream(IntStream.range(0, count / 2)
                    .mapToObj(i -> line.as("ld", line.argument(2 * i), line.argument(2 * i + 1))));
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
            case "ld a,(hl+)", "ld (hl+),a" -> stepped(plain, "inc");
            case "ld a,(hl-)", "ld (hl-),a" -> stepped(plain, "dec");
            default ->
                line.mnemonic().equals("ldi") || line.mnemonic().equals("ldd")
                        ? stepped(line, line.mnemonic().equals("ldi") ? "inc" : "dec")
                        : Lists.immutable.empty();
        };
    }

    private static ImmutableList<Written> wordMove(Written line, Argument to, Argument from) {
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

    private static ImmutableList<Written> stepped(Written line, String step) {
        return line.arguments()
                .select(argument -> argument.is("(hl)") || argument.is("(de)") || argument.is("(bc)"))
                .take(1)
                .flatCollect(pointer -> List.of(
                        line.renamed("ld"),
                        line.as(step, pointer.as(pointer.shape().substring(1, 3)))));
    }

    private static Argument high(Argument pair) {
        return pair.as(pair.shape().substring(0, 1));
    }

    private static Argument low(Argument pair) {
        return pair.as(pair.shape().substring(1));
    }
}
