package org.z80check.proof.arithmetic;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.eclipse.collections.api.list.primitive.LongList;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Range;
import org.z80check.emulator.ir.Variable;

/**
 * An operation as the steps that a routine takes, each of which leaves its state in fresh variables. Expressions never wrap, so what
 * holds of the steps over the integers holds here.
 *
 * @param results each value that the last rung gives, in terms of the rungs
 */
record Ladder(List<Expr> operands, List<Rung> rungs, List<Expr> results) {
    /** {@code fact} holds of its variables, beside their ranges. */
    record Rung(List<Assignment> steps, Expr fact) {}

    /** {@code a * b}, from the lowest bit of {@code a}, which is not negative. Each rung settles one bit of the product. */
    static Ladder lowBitFirst(Expr a, Expr b, Supplier<String> names) {
        Builder ladder = new Builder(names);
        Expr sum = Expr.ZERO;
        Expr settled = Expr.ZERO;
        for (int i = 0; i < width(a); i++) {
            settled = i == 0 ? settled : settled.or(sum.and(1).shl(i - 1));
            sum = ladder.define(sum.shr(1).add(a.bit(i).select(b, Expr.ZERO)));
            ladder.end(Expr.ONE);
        }
        return ladder.of(List.of(a, b), sum.shl(width(a) - 1).or(settled));
    }

    /** The same from its highest bit. A rung is the product of {@code b} and the bits so far. */
    static Ladder highBitFirst(Expr a, Expr b, Supplier<String> names) {
        Builder ladder = new Builder(names);
        Expr sum = Expr.ZERO;
        for (int i = width(a) - 1; i >= 0; i--) {
            sum = ladder.define(sum.shl(1).add(a.bit(i).select(b, Expr.ZERO)));
            ladder.end(Expr.ONE);
        }
        return ladder.of(List.of(a, b), sum);
    }

    /** The quotient and the remainder, where {@code n >= 0} and {@code n >> bits < d}. The bits so far are {@code quotient * d + rest}. */
    static Ladder division(Expr n, Expr d, int bits, Supplier<String> names) {
        Builder ladder = new Builder(names);
        Expr quotient = Expr.ZERO;
        Expr rest = n.shr(bits);
        for (int i = bits - 1; i >= 0; i--) {
            Expr top = rest.shl(1).or(n.bit(i));
            Expr fits = d.le(top);
            quotient = quotient.shl(1).or(ladder.define(fits));
            rest = ladder.define(fits.select(top.sub(d), top), Math.min(top.max(), d.max() - 1));
            ladder.end(rest.lt(d));
        }
        return ladder.of(List.of(n, d), quotient, rest);
    }

    /** The root and what its square leaves of {@code n}, which is not negative. The bits so far are {@code root * root + rest}. */
    static Ladder squareRoot(Expr n, Supplier<String> names) {
        Builder ladder = new Builder(names);
        Expr root = Expr.ZERO;
        Expr rest = Expr.ZERO;
        for (int i = (width(n) - 1) / 2; i >= 0; i--) {
            Expr top = rest.shl(2).or(n.shr(2 * i).and(3));
            Expr trial = root.shl(2).or(Expr.ONE);
            Expr fits = trial.le(top);
            root = root.shl(1).or(ladder.define(fits));
            rest = ladder.define(fits.select(top.sub(trial), top), Math.min(top.max(), 2 * root.max()));
            ladder.end(rest.le(root.shl(1)));
        }
        return ladder.of(List.of(n), root, rest);
    }

    /**
     * A sum modulo the last of some weights, each of which divides the next, as with decimal digits. {@code columns} has the sum's
     * part for each of the others, and the first is 1.
     */
    static Ladder columns(List<Expr> columns, LongList weights, Supplier<String> names) {
        Builder ladder = new Builder(names);
        Expr carry = Expr.ZERO;
        Expr total = Expr.ZERO;
        for (int i = 0; i < columns.size(); i++) {
            long base = weights.get(i + 1) / weights.get(i);
            Expr column = columns.get(i).add(carry);
            long borrowed = Math.max(0, -Math.floorDiv(column.min(), base));
            Expr raised = column.add(borrowed * base);
            total = total.add(ladder.define(raised.rem(Expr.of(base))).mul(Expr.of(weights.get(i))));
            carry = ladder.define(raised.div(Expr.of(base)).add(-borrowed));
            ladder.end(Expr.ONE);
        }
        return ladder.of(List.of(), total);
    }

    static int width(Expr value) {
        return Math.max(1, value.range().signedBits() - 1);
    }

    private static final class Builder {
        private final Supplier<String> names;
        private final List<Rung> rungs = new ArrayList<>();
        private final List<Assignment> steps = new ArrayList<>();

        Builder(Supplier<String> names) {
            this.names = names;
        }

        Expr define(Expr value) {
            return define(value, value.min(), value.max());
        }

        /** For a value that is known to lie in 0..max, although its range does not say so. */
        Expr define(Expr value, long max) {
            return define(value.and(Range.of(0, max).ones()), 0, max);
        }

        private Expr define(Expr value, long min, long max) {
            if (value.isConstant() || min == max) {
                return value.isConstant() ? value : Expr.of(min);
            }
            Variable variable = Variable.free(names.get(), min, max);
            steps.add(new Assignment(variable, value));
            return variable;
        }

        void end(Expr fact) {
            rungs.add(new Rung(List.copyOf(steps), fact));
            steps.clear();
        }

        Ladder of(List<Expr> operands, Expr... results) {
            return new Ladder(operands, rungs, List.of(results));
        }
    }
}
