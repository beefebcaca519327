package org.z80check.emulator.ir;

import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A pure expression over integers that never wrap. Each node knows the range of its value, which gives the solver its
 * bit widths and rules out overflow. Nodes are interned, so equal expressions are one object. Conditions are 0 or 1.
 */
@SuppressWarnings("ClassInitializationDeadlock") // Constant, the one subclass involved, is only made through it.
public abstract sealed class Expr permits Constant, Variable, Operation {
    /** Nearly every constant is a byte or an address, or the negative of one. Threads may race to fill this, and all put the same there. */
    private static final @Nullable Expr[] WORDS = new Expr[0x20000];

    public static final Expr ZERO = of(0);
    public static final Expr ONE = of(1);

    private final Range range;
    private final int depth;
    private final int hash;

    Expr(Range range, int depth, int hash) {
        this.hash = hash;
        this.range = range;
        this.depth = depth;
    }

    public static Expr of(long value) {
        if (value < -0x10000 || value > 0xFFFF) {
            return Interner.intern(new Constant(value));
        }
        Expr known = WORDS[(int) value & 0x1FFFF];
        if (known == null) {
            known = Interner.intern(new Constant(value));
            WORDS[(int) value & 0x1FFFF] = known;
        }
        return known;
    }

    public static Expr of(boolean value) {
        return value ? ONE : ZERO;
    }

    /** The conjunction, as a balanced tree. */
    public static Expr all(List<Expr> conditions) {
        return reduce(conditions, ONE, Expr::and);
    }

    public static Expr any(List<Expr> conditions) {
        return reduce(conditions, ZERO, Expr::or);
    }

    public static Expr reduce(List<Expr> terms, Expr empty, BinaryOperator<Expr> join) {
        if (terms.size() <= 1) {
            return terms.isEmpty() ? empty : terms.get(0);
        }
        int middle = terms.size() / 2;
        return join.apply(
                reduce(terms.subList(0, middle), empty, join),
                reduce(terms.subList(middle, terms.size()), empty, join));
    }

    public final Range range() {
        return range;
    }

    public final long min() {
        return range.min();
    }

    public final long max() {
        return range.max();
    }

    /** Greater than the depth of every operand. */
    public final int depth() {
        return depth;
    }

    public final boolean isConstant() {
        return this instanceof Constant;
    }

    public final boolean is(long value) {
        return min() == value && max() == value;
    }

    /** Whether the two are the same expression. Different expressions may still have equal values. */
    @SuppressWarnings("ReferenceEquality")
    public final boolean sameAs(Expr other) {
        return this == other;
    }

    public final boolean isCondition() {
        return min() >= 0 && max() <= 1;
    }

    @Override
    public final int hashCode() {
        return hash;
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof Expr that && (sameAs(that) || isBuiltLike(that));
    }

    abstract boolean isBuiltLike(Expr other);

    public List<Expr> operands() {
        return List.of();
    }

    public final Expr add(Expr other) {
        return Simplifier.build(Operator.ADD, this, other);
    }

    public final Expr add(long other) {
        return add(of(other));
    }

    public final Expr sub(Expr other) {
        return Simplifier.build(Operator.SUB, this, other);
    }

    public final Expr mul(Expr other) {
        return Simplifier.build(Operator.MUL, this, other);
    }

    public final Expr div(Expr other) {
        return Simplifier.build(Operator.DIV, this, other);
    }

    public final Expr rem(Expr other) {
        return Simplifier.build(Operator.REM, this, other);
    }

    public final Expr and(Expr other) {
        return Simplifier.build(Operator.AND, this, other);
    }

    public final Expr and(long mask) {
        return and(of(mask));
    }

    public final Expr or(Expr other) {
        return Simplifier.build(Operator.OR, this, other);
    }

    public final Expr xor(Expr other) {
        return Simplifier.build(Operator.XOR, this, other);
    }

    public final Expr shl(Expr count) {
        return Simplifier.build(Operator.SHL, this, count);
    }

    public final Expr shl(int count) {
        return shl(of(count));
    }

    public final Expr shr(Expr count) {
        return Simplifier.build(Operator.SHR, this, count);
    }

    public final Expr shr(int count) {
        return shr(of(count));
    }

    public final Expr eq(Expr other) {
        return Simplifier.build(Operator.EQ, this, other);
    }

    public final Expr eq(long other) {
        return eq(of(other));
    }

    public final Expr ne(Expr other) {
        return eq(other).not();
    }

    public final Expr lt(Expr other) {
        return Simplifier.build(Operator.LT, this, other);
    }

    public final Expr le(Expr other) {
        return other.lt(this).not();
    }

    public final Expr within(long low, long high) {
        return of(low).le(this).and(le(of(high)));
    }

    public final Expr not() {
        return eq(ZERO);
    }

    public final Expr isTrue() {
        return isCondition() ? this : not().not();
    }

    /** With this as the condition. */
    public final Expr select(Expr then, Expr otherwise) {
        return then.sameAs(otherwise) ? then : Simplifier.select(isTrue(), then, otherwise);
    }

    public final Expr least(Expr other) {
        return lt(other).select(this, other);
    }

    public final Expr greatest(Expr other) {
        return lt(other).select(other, this);
    }

    /** The nearest value in a range. Unlike with {@link #least} and {@link #greatest}, its own range says so. */
    public final Expr clamp(long low, long high) {
        if (Range.of(low, high).contains(range)) {
            return this;
        }
        Expr above = greatest(of(low)).least(of(high)).add(-low);
        long bits = -1L >>> Long.numberOfLeadingZeros((high - low) | 1);
        return above.and(bits).rem(of(high - low + 1)).add(low);
    }

    public final Expr abs() {
        return lt(ZERO).select(ZERO.sub(this), this);
    }

    public final Expr bit(int index) {
        return shr(index).and(1);
    }

    /** The low bits, read as two's complement. */
    public final Expr signed(int bits) {
        long half = 1L << (bits - 1);
        return min() >= -half && max() < half
                ? this
                : and(2 * half - 1).xor(of(half)).add(-half);
    }
}
