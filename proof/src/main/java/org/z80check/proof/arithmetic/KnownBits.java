package org.z80check.proof.arithmetic;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import org.z80check.emulator.ir.Expr;

/** Bits that a routine's values may be made of, known by the patterns that set them. Of bits that look alike, the one that goes with its neighbours counts, or else the first. */
final class KnownBits {
    private record Signal(Expr word, int index, boolean inverted, int level) {}

    /** Some adjacent bits of a node, which are adjacent in a word too. */
    private record Run(Signal first, int start, int length) {}

    private final Simulation simulation;
    private final Map<BitSet, List<Signal>> byPatterns = new HashMap<>();

    KnownBits(Simulation simulation) {
        this.simulation = simulation;
        add(Expr.ZERO, 0);
    }

    void add(Expr word, int level) {
        List<BitSet> bits = simulation.bits(word);
        for (int i = 0; i < bits.size(); i++) {
            offer(bits.get(i), new Signal(word, i, false, level));
            offer(simulation.complement(bits.get(i)), new Signal(word, i, true, level));
        }
    }

    /** The highest level of a node's bits, if it has each of them. */
    OptionalInt level(Expr node) {
        return node.min() < 0 || !simulation.bits(node).stream().allMatch(byPatterns::containsKey)
                ? OptionalInt.empty()
                : runs(node, 0).stream().mapToInt(run -> run.first().level()).max();
    }

    /** For a node that has a {@link #level}: its bits, taken from the words as {@code meaning} gives them, and of the {@code likeliest} level in a doubt. */
    Expr value(Expr node, int likeliest, UnaryOperator<Expr> meaning) {
        Expr value = Expr.ZERO;
        for (Run run : runs(node, likeliest)) {
            long mask = (1L << run.length()) - 1;
            value = meaning.apply(run.first().word())
                    .shr(run.first().index())
                    .and(mask)
                    .xor(Expr.of(run.first().inverted() ? mask : 0))
                    .shl(run.start())
                    .or(value);
        }
        return value;
    }

    private void offer(BitSet patterns, Signal signal) {
        byPatterns.computeIfAbsent(patterns, unused -> new ArrayList<>()).add(signal);
    }

    /** A rung's top bit is so seldom other than the last rung's that the patterns may not tell them apart. */
    private List<Run> runs(Expr node, int likeliest) {
        List<BitSet> bits = simulation.bits(node);
        List<Run> runs = new ArrayList<>();
        for (int start = 0;
                start < bits.size();
                start += runs.get(runs.size() - 1).length()) {
            List<Signal> alike = requireNonNull(byPatterns.get(bits.get(start)));
            boolean steady = alike.get(0).word().isConstant();
            Run longest = new Run(alike.get(0), start, 1);
            for (Signal first : steady ? List.<Signal>of() : alike) {
                int length = 1;
                while (start + length < bits.size()
                        && ((node.range().ones() >> (start + length)) & 1) != 0
                        && follows(first, length, bits.get(start + length))) {
                    length++;
                }
                longest = length > longest.length()
                                || (length == longest.length() && likeliest > 0 && first.level() == likeliest)
                        ? new Run(first, start, length)
                        : longest;
            }
            runs.add(longest);
        }
        return runs;
    }

    private boolean follows(Signal first, int distance, BitSet patterns) {
        return requireNonNull(byPatterns.get(patterns))
                .contains(new Signal(first.word(), first.index() + distance, first.inverted(), first.level()));
    }
}
