package org.z80check.proof.arithmetic;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.machine.Garbage;
import org.z80check.proof.terms.Sheet;

/** Runs expressions on fixed patterns, to suggest which bits are equal. It proves nothing. */
final class Simulation {
    private static final int PATTERNS = 1024;
    private static final int MOST_REDRAWS = 32;

    private final Map<Variable, Expr> definitions = new HashMap<>();
    private final Map<Variable, Expr> demands = new HashMap<>();
    private final Sheet columns = new Sheet(PATTERNS, this::column);
    private final Map<Expr, List<BitSet>> bits = new HashMap<>();
    private final BitSet admitted;

    /** Only the patterns that meet the {@code premises} count. */
    Simulation(List<Expr> premises) {
        for (Expr premise : premises) {
            Set<Variable> variables = Walk.variables(List.of(premise));
            if (variables.size() == 1) {
                demands.merge(variables.iterator().next(), premise, Expr::and);
            }
        }
        admitted = columns.where(Expr.all(premises));
    }

    /** From now on, a variable has the value of an expression. */
    void define(Variable variable, Expr value) {
        columns.of(value);
        definitions.put(variable, value);
    }

    BitSet always() {
        return admitted;
    }

    long takeWork() {
        return 2 * columns.takeWork();
    }

    /** For each bit from the lowest to the highest that can differ, the patterns that set it. */
    List<BitSet> bits(Expr node) {
        return bits.computeIfAbsent(node, unused -> {
            long[] values = columns.of(node);
            int width = Math.max(1, node.range().signedBits() - (node.min() < 0 ? 0 : 1));
            long[][] words = new long[width][PATTERNS / Long.SIZE];
            for (int i = 0; i < PATTERNS; i++) {
                for (long rest = values[i] & -1L >>> -width; rest != 0; rest &= rest - 1) {
                    words[Long.numberOfTrailingZeros(rest)][i >> 6] |= 1L << i;
                }
            }
            List<BitSet> all = Arrays.stream(words).map(BitSet::valueOf).toList();
            all.forEach(each -> each.and(admitted));
            return all;
        });
    }

    boolean alwaysHolds(Expr condition) {
        return bits(condition).get(0).equals(admitted);
    }

    BitSet complement(BitSet patterns) {
        BitSet others = (BitSet) admitted.clone();
        others.andNot(patterns);
        return others;
    }

    private long[] column(Variable variable) {
        Expr definition = definitions.get(variable);
        if (definition != null) {
            return columns.of(definition);
        }
        long[] values = new long[PATTERNS];
        BitSet open = new BitSet();
        open.set(0, PATTERNS);
        Expr refused = demands.getOrDefault(variable, Expr.ONE).not();
        for (int draw = 0; draw < MOST_REDRAWS && !open.isEmpty(); draw++) {
            long seed = Garbage.mix((long) draw << 32 ^ variable.name().hashCode());
            open.stream().forEach(i -> values[i] = pattern(variable, i, Garbage.mix(seed + i)));
            open = new Sheet(PATTERNS, unused -> values).where(refused);
        }
        return values;
    }

    /** Even chances never give a small divisor, nor a remainder that needs its top bit. So most have any width, from 0 or from an end. */
    private static long pattern(Variable variable, int index, long random) {
        long size = variable.range().size();
        long any = Garbage.mix(random) >>> 1;
        long small = (any >>> (Long.SIZE - 2 - (random >>> 8) % (Long.SIZE - Long.numberOfLeadingZeros(size)))) % size;
        long nearZero = variable.range().nearestZero();
        return switch ((int) (index % 8 == 0 ? index / 8 : random) & 7) {
            case 0, 1 -> variable.min() + any % size;
            case 2 -> (any & 3) == 0 ? variable.max() : variable.min();
            case 3, 4 -> Math.min(variable.max(), nearZero + small);
            case 5 -> nearZero > variable.min() ? Math.max(variable.min(), nearZero - small) : variable.min() + small;
            case 6 -> variable.max() - small;
            default -> variable.min() < 0 ? variable.min() + small : variable.max() - small;
        };
    }
}
