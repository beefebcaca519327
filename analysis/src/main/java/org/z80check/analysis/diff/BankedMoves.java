package org.z80check.analysis.diff;

import java.util.BitSet;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.eclipse.collections.api.RichIterable;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.z80check.analysis.build.Build;
import org.z80check.emulator.program.Span;
import org.z80check.emulator.program.Symbol;
import org.z80check.kernel.run.Move;

/** Banks of RAM share their addresses, and {@link Relocations} has one place for each. Where the banks disagree, that place means nothing. */
final class BankedMoves {
    private BankedMoves() {}

    /** The addresses of the variables that have gone elsewhere than {@code cells} says, or to another bank. */
    static BitSet astray(Build own, Build other, char[] cells) {
        ImmutableList<Symbol> variables = inBankedRam(own);
        Map<String, Symbol> theirs = inBankedRam(other).toMap(Symbol::name, symbol -> symbol);
        BitSet astray = new BitSet();

        for (ImmutableList<Symbol> inWindow : variables
                .groupBy(each -> own.hardware().regionEnd((int) each.value()))
                .multiValuesView()
                .collect(RichIterable::toImmutableList)) {
            ImmutableIntList banks = inWindow.collectInt(Symbol::bank).distinct();
            for (int bank : banks.toArray()) {
                ImmutableList<Symbol> inBank = inWindow.select(each -> each.bank() == bank);
                NavigableSet<Integer> starts =
                        new TreeSet<>(inBank.collect(each -> (int) each.value()).castToList());
                inBank.each(variable -> Optional.ofNullable(theirs.get(variable.name()))
                        .ifPresent(there -> {
                            int start = (int) variable.value();
                            int end = Objects.requireNonNullElseGet(
                                    starts.higher(start),
                                    () -> own.labels()
                                            .around(start)
                                            .map(Span::end)
                                            .orElse(start + 1));
                            if (there.bank() != bank
                                    || (banks.size() > 1
                                            && IntStream.range(start, end)
                                                    .anyMatch(at -> cells[at] - at != there.value() - start))) {
                                astray.set(start, end);
                            }
                        }));
            }
        }
        return astray;
    }

    /** The addresses of the variables that have gone to another bank. */
    static BitSet rebanked(Build own, Build other) {
        Map<String, Symbol> theirs = inBankedRam(other).toMap(Symbol::name, symbol -> symbol);
        BitSet moved = new BitSet();
        inBankedRam(own)
                .select(each -> theirs.getOrDefault(each.name(), each).bank() != each.bank())
                .each(each ->
                        own.labels().around((int) each.value()).ifPresent(span -> moved.set(span.start(), span.end())));
        return moved;
    }

    private static ImmutableList<Symbol> inBankedRam(Build build) {
        return Lists.immutable
                .withAll(build.labels().positions().headSet(Move.ADDRESSES))
                .select(build.hardware()::isBankedRam)
                .flatCollect(build.labels()::symbolsAt)
                .select(Symbol::label);
    }
}
