package org.z80check.proof.arithmetic;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Operator;
import org.z80check.emulator.ir.Walk;
import org.z80check.proof.terms.Judge;

/**
 * Shows that two values are equal by writing their difference as a polynomial in bits, and replacing each bit by what it is made of,
 * from the results back to the inputs. The carries of a sum cancel, in whichever order and pieces its terms were added.
 */
final class Algebra {
    private static final int BITS = Long.SIZE;
    private static final int MOST_TERMS = 4_000;
    private static final int TERMS_PER_NODE = 16;
    private static final int TERM_COST = 100;

    private final Judge judge;
    private final Expr one;
    private final Expr other;

    /** By depth, so that a node's bits are numbered above those of its operands. Its bit 0 has the highest number. */
    private final List<Expr> nodes;

    private final MutableObjectIntMap<Expr> numbers = ObjectIntMaps.mutable.empty();
    private long mask;

    private Algebra(Expr one, Expr other, Judge judge) {
        this.judge = judge;
        this.one = one;
        this.other = other;
        nodes = Lists.mutable.withAll(Walk.nodes(List.of(one, other))).sortThisByInt(Expr::depth);
        nodes.forEach(node -> numbers.put(node, numbers.size()));
    }

    /** It is false if that was not shown. */
    static boolean areEqual(Expr one, Expr other, Judge judge) {
        long furthest = Math.max(one.max() - other.min(), other.max() - one.min());
        int width = BITS - Long.numberOfLeadingZeros(furthest | 1);
        Algebra algebra = new Algebra(withSigns(one), withSigns(other), judge);
        // Modulo 2, `xor` is a sum.
        return algebra.agreeAsWords(width) || IntStream.range(0, width).allMatch(algebra::agreeInBit);
    }

    /** With each comparison as the sign of a difference, which is how a CPU makes it. */
    private static Expr withSigns(Expr root) {
        Map<Expr, Expr> rebuilt = new HashMap<>();
        Walk.postOrder(root, rebuilt::containsKey, node -> {
            List<Expr> operands = node.operands().stream().map(rebuilt::get).toList();
            rebuilt.put(
                    node,
                    !(node instanceof Operation operation)
                            ? node
                            : operation.operator() == Operator.LT
                                    ? operands.get(0).sub(operands.get(1)).bit(BITS - 1)
                                    : operation.with(operands));
        });
        return requireNonNull(rebuilt.get(root));
    }

    private boolean agreeAsWords(int width) {
        mask = -1L >>> (BITS - width);
        return vanishes(word(one).plus(-1, word(other)));
    }

    private boolean agreeInBit(int index) {
        mask = 1;
        return vanishes(bit(one, index).plus(-1, bit(other, index)));
    }

    /** A bit that nothing defines is as good as an input, and its factor must vanish by itself. */
    private boolean vanishes(Polynomial sum) {
        Deque<Polynomial> pending = new ArrayDeque<>(List.of(sum));
        while (!pending.isEmpty()) {
            Polynomial rest = pending.pop();
            for (int highest = rest.highestBit(); highest >= 0; highest = rest.highestBit()) {
                Polynomial factor = rest.takeFactor();
                Optional<Polynomial> definition = definition(nodes.get(highest / BITS), BITS - 1 - highest % BITS);
                long terms =
                        (long) factor.size() * definition.map(Polynomial::size).orElse(1);
                if (!judge.spend(TERM_COST * terms)
                        || rest.size() + terms > MOST_TERMS + (long) TERMS_PER_NODE * nodes.size()) {
                    return false;
                }
                if (definition.isPresent()) {
                    rest.plus(1, factor.times(definition.get()));
                } else if (factor.highestBit() < 0) {
                    return false;
                } else {
                    pending.push(factor);
                }
            }
            if (rest.size() > 0) {
                return false;
            }
        }
        return true;
    }

    private Optional<Polynomial> definition(Expr node, int index) {
        if (!(node instanceof Operation operation)) {
            return Optional.empty();
        }
        Expr a = operation.operand(0);
        Expr b = operation.operand(1);
        int count = (int) b.min();
        return switch (operation.operator()) {
            case AND -> Optional.of(bit(a, index).times(bit(b, index)));
            case OR ->
                Optional.of(bit(a, index)
                        .plus(1, bit(b, index))
                        .plus(-1, bit(a, index).times(bit(b, index))));
            case XOR ->
                Optional.of(bit(a, index)
                        .plus(1, bit(b, index))
                        .plus(-2, bit(a, index).times(bit(b, index))));
            case SELECT ->
                Optional.of(bit(a, 0)
                        .times(bit(b, index).plus(-1, bit(operation.operand(2), index)))
                        .plus(1, bit(operation.operand(2), index)));
            case SHL ->
                Optional.of(index < count ? new Polynomial(mask) : bit(a, index - count))
                        .filter(unused -> b.isConstant());
            case SHR -> Optional.of(bit(a, index + count)).filter(unused -> b.isConstant());
            case EQ ->
                Optional.of(new Polynomial(mask)
                                .plus(1)
                                .plus(
                                        -1,
                                        bit(
                                                a,
                                                Long.numberOfTrailingZeros(
                                                        a.range().ones()))))
                        .filter(unused -> b.is(0) && Long.bitCount(a.range().ones()) == 1);
            case ADD -> lowestBit(node, index, () -> word(a).plus(1, word(b)));
            case SUB -> lowestBit(node, index, () -> word(a).plus(-1, word(b)));
            case MUL -> lowestBit(node, index, () -> word(a).times(word(b)));
            case DIV, REM, LT -> Optional.empty();
        };
    }

    /** Bit 0 is the whole value less the other bits, which must then cancel. */
    private Optional<Polynomial> lowestBit(Expr node, int index, Supplier<Polynomial> value) {
        return index == 0 && signBit(node) > 0
                ? Optional.of(value.get().plus(-1, word(node)).plus(1, bit(node, 0)))
                : Optional.empty();
    }

    private Polynomial word(Expr node) {
        Polynomial word = new Polynomial(mask);
        for (int i = 0; i <= signBit(node); i++) {
            word.plus(i < signBit(node) ? 1L << i : -1L << i, bit(node, i));
        }
        return word;
    }

    private Polynomial bit(Expr node, int index) {
        int at = Math.min(index, signBit(node));
        Polynomial bit = new Polynomial(mask);
        if ((node.range().ones() >> at & 1) == 0 || node.isConstant()) {
            return bit.plus(node.isConstant() ? node.min() >> at & 1 : 0);
        }
        return bit.plus(1, numbers.getOrThrow(node) * BITS + BITS - 1 - at);
    }

    private static int signBit(Expr node) {
        return node.range().signedBits() - 1;
    }
}
