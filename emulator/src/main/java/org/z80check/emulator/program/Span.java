package org.z80check.emulator.program;

import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.emulator.ir.Expr;

/** A run of addresses or offsets. */
public record Span(int start, int size) {
    /** One past the last. */
    public int end() {
        return start + size;
    }

    public IntStream addresses() {
        return IntStream.range(start, end());
    }

    /** The runs of the numbers below {@code end} that pass a test. */
    public static ImmutableList<Span> runs(int end, IntPredicate wanted) {
        MutableList<Span> runs = Lists.mutable.empty();
        for (int start = 0, next = 0; start < end; start = ++next) {
            while (next < end && wanted.test(next)) {
                next++;
            }
            if (next > start) {
                runs.add(new Span(start, next - start));
            }
        }
        return runs.toImmutable();
    }

    /** Whether an address is in any of some spans. */
    public static Expr anyContains(ImmutableList<Span> spans, Expr address) {
        return Expr.any(spans.collect(span -> address.within(span.start(), span.end() - 1))
                .castToList());
    }

    public boolean contains(int address) {
        return address >= start && address < end();
    }
}
