package org.z80check.proof.terms;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.primitive.LongList;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;

/** Combinations of the values of a few variables or other nodes, as rows. The last variable changes fastest. */
public record Combinations(Map<Expr, long[]> values, int size) {
    /** Every combination. */
    public static Combinations of(List<Variable> variables) {
        int size = Math.toIntExact((long) FewInputs.combinations(variables));
        Map<Expr, long[]> values = new LinkedHashMap<>();
        long step = size;
        for (Variable variable : variables) {
            long count = variable.range().size();
            long every = step / count;
            long[] column = new long[size];
            Arrays.setAll(column, row -> variable.min() + row / every % count);
            values.put(variable, column);
            step = every;
        }
        return new Combinations(values, size);
    }

    public Sheet columns() {
        return new Sheet(size, values);
    }

    /** Those that meet a condition on these variables. */
    public Combinations meeting(Expr condition) {
        return only(columns().where(condition).stream().toArray());
    }

    /** The combinations that some expressions of these variables take, with each of the {@code others} that those decide. */
    public Combinations ofValues(List<Expr> expressions, List<Expr> others) {
        Sheet sheet = columns();
        Map<Expr, long[]> all = new LinkedHashMap<>();
        expressions.forEach(each -> all.put(each, sheet.of(each)));
        Map<LongList, Integer> firstRows = new LinkedHashMap<>();
        int[] firstAlike = IntStream.range(0, size)
                .map(row -> firstRows.computeIfAbsent(
                        LongLists.mutable.withAll(all.values().stream().mapToLong(column -> column[row])),
                        unused -> row))
                .toArray();
        for (Expr other : others) {
            long[] column = sheet.of(other);
            if (IntStream.range(0, size).allMatch(row -> column[row] == column[firstAlike[row]])) {
                all.put(other, column);
            }
        }
        return new Combinations(all, size)
                .only(firstRows.values().stream().mapToInt(row -> row).toArray());
    }

    private Combinations only(int[] kept) {
        Map<Expr, long[]> fewer = new LinkedHashMap<>();
        values.forEach((variable, column) -> fewer.put(
                variable, Arrays.stream(kept).mapToLong(row -> column[row]).toArray()));
        return new Combinations(fewer, kept.length);
    }

    /** The other variables come from the seed. */
    public Valuation valuation(int row, long seed) {
        Map<Variable, Long> listed = new HashMap<>();
        values.forEach((node, column) -> {
            if (node instanceof Variable variable) {
                listed.put(variable, column[row]);
            }
        });
        return new Valuation(listed, seed);
    }
}
