package org.z80check.toolchain.assembler;

import java.util.Map;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.toolchain.syntax.AsmValue;
import org.z80check.toolchain.syntax.Snippet;

/** z88dk's blocks of variables and constants. */
final class BracedBlocks {
    private static final Map<String, Integer> VARIABLE_SIZES = Map.of("ds.b", 1, "ds.w", 2, "ds.p", 3, "ds.q", 4);

    private final Assembly assembly;
    private long endOfVariables;

    BracedBlocks(Assembly assembly) {
        this.assembly = assembly;
    }

    /** {@code defvars origin { name ds.b count ... }}. An origin of -1 goes on from the last block. */
    void variables(AsmStatement opening, Preprocessor preprocessor) {
        MutableList<Snippet> lines = block(opening, preprocessor);
        long origin = assembly.number(lines.remove(0));
        long address = origin == -1 ? endOfVariables : origin;
        for (Snippet line : lines) {
            Snippet rest = line;
            if (!VARIABLE_SIZES.containsKey(line.word().lower())) {
                assembly.names().constant(line.word(), AsmValue.of((int) address, line));
                rest = line.afterWord();
            }
            Integer size = VARIABLE_SIZES.get(rest.word().lower());
            if (size == null && !rest.isEmpty()) {
                throw rest.error("expected `ds.b`, `ds.w`, `ds.p` or `ds.q`");
            }
            address += size == null ? 0 : (long) size * assembly.size(rest.afterWord());
        }
        endOfVariables = origin == 0 ? endOfVariables : address;
    }

    /** {@code defgroup { name, name = value ... }} */
    void constants(AsmStatement opening, Preprocessor preprocessor) {
        long next = 0;
        for (Snippet item :
                block(opening, preprocessor).flatCollect(Snippet::items).reject(Snippet::isEmpty)) {
            next = item.afterWord().isEmpty()
                    ? next
                    : assembly.number(item.afterWord().without("="));
            assembly.names().constant(item.word(), AsmValue.of((int) next++, item));
        }
    }

    /** What stands before the brace, then the lines inside it. */
    private static MutableList<Snippet> block(AsmStatement opening, Preprocessor preprocessor) {
        Snippet line = opening.operands();
        int brace = line.text().indexOf('{');
        Snippet head = brace < 0 ? line : line.slice(0, brace);
        MutableList<Snippet> lines = Lists.mutable.empty();
        line = (brace < 0 ? preprocessor.nextOfBlock(opening).line() : line.from(brace)).without("{");
        while (!line.text().endsWith("}")) {
            lines.add(line);
            line = preprocessor.nextOfBlock(opening).line();
        }
        lines.add(line.slice(0, line.text().length() - 1));
        return lines.reject(Snippet::isEmpty, Lists.mutable.of(head));
    }
}
