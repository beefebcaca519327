package org.z80check.toolchain.assembler;

import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.toolchain.dialect.Directive;
import org.z80check.toolchain.syntax.AsmLimits;
import org.z80check.toolchain.syntax.Snippet;

/** How often a body repeats, and the variable that counts the rounds. */
record Loop(long count, Optional<Snippet> index, long start, long step) {
    private static final Set<String> KEYWORDS = Set.of("index", "start", "step");

    long at(long round) {
        return start + round * step;
    }

    static Loop read(AsmStatement statement, Assembly assembly) {
        if (statement.is(Directive.FOR)) {
            return range(assembly.operands(statement, 2, 4), assembly);
        }
        AsmWords words = new AsmWords(statement, assembly);
        long count = assembly.number(words.value(), 0, AsmLimits.STATEMENTS.most(), "a count");
        Optional<Snippet> index = Optional.empty();
        long start = 0;
        long step = 1;
        if (words.hasMore() && !KEYWORDS.contains(words.peek())) {
            index = Optional.of(words.value());
            start = words.hasMore() ? assembly.number(words.value()) : start;
            step = words.hasMore() ? assembly.number(words.value()) : step;
        }
        while (words.hasMore()) {
            switch (words.keyword()) {
                case "index" -> index = Optional.of(words.value());
                case "start" -> start = assembly.number(words.value());
                case "step" -> step = assembly.number(words.value());
                default -> throw words.unsupported();
            }
        }
        return new Loop(count, index, start, step);
    }

    /** A variable, perhaps a start, the value to stop before, and perhaps a step. */
    private static Loop range(ImmutableList<Snippet> items, Assembly assembly) {
        long start = items.size() > 2 ? assembly.number(items.get(1)) : 0;
        long stop = assembly.number(items.get(items.size() > 2 ? 2 : 1));
        long step = items.size() > 3 ? assembly.number(items.get(3)) : 1;
        if (step == 0) {
            throw items.get(3).error("a loop with a step of 0 never ends");
        }
        return new Loop(Math.max(0, -Math.floorDiv(start - stop, step)), Optional.of(items.get(0)), start, step);
    }
}
