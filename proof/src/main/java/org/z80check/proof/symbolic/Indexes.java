package org.z80check.proof.symbolic;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.proof.terms.Combinations;
import org.z80check.proof.terms.FewInputs;
import org.z80check.proof.terms.Sheet;

/**
 * Makes tables of addresses over the narrow inputs that they depend on. A pointer that many paths have stepped has a long history, but
 * only as many values as the counts that chose among them.
 */
final class Indexes {
    private static final int MOST_INPUTS = 3;
    private static final int MOST_ENTRIES = 1 << 14;
    private static final int FEW_ENTRIES = 32;

    private final FewInputs inputs = new FewInputs(MOST_INPUTS);
    private final Map<List<Variable>, Sheet> columns = new HashMap<>();

    /** An address is not the same in every round of a loop. */
    static final class Moves extends RuntimeException {
        Moves() {
            super(null, null, false, false);
        }
    }

    static Optional<Lookup> fixed(Expr address) {
        if (!address.isConstant()) {
            throw new Moves();
        }
        return Lookup.of(address);
    }

    /** The smaller of that and a table over values nearer the address. */
    Optional<Lookup> lookup(Expr address) {
        if (address.isConstant()) {
            return Lookup.of(address);
        }
        Optional<List<Variable>> keys = inputs.of(address).filter(all -> FewInputs.combinations(all) <= MOST_ENTRIES);
        return keys.isEmpty()
                ? Lookup.ofAtMost(address, MOST_ENTRIES)
                : Optional.of(FewInputs.combinations(keys.get()))
                        .filter(entries -> entries > FEW_ENTRIES)
                        .flatMap(entries -> Lookup.ofAtMost(address, entries - 1))
                        .or(() -> Optional.of(new Lookup(
                                List.copyOf(keys.get()),
                                keys.get().stream()
                                        .map(key -> LongStream.rangeClosed(key.min(), key.max())
                                                .toArray())
                                        .toList(),
                                IntLists.immutable.withAll(Arrays.stream(columns.computeIfAbsent(
                                                        keys.get(),
                                                        all -> Combinations.of(all)
                                                                .columns())
                                                .of(address))
                                        .mapToInt(at -> (int) at)))));
    }
}
