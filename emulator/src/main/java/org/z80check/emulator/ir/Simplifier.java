package org.z80check.emulator.ir;

import org.jspecify.annotations.Nullable;

/**
 * Builds operations, simplified. Besides folding constants, the rules undo what a CPU does to a value in passing:
 * splitting a word into bytes, packing flags into F, masking a sum that is masked again.
 */
final class Simplifier {
    private record Built(Operator operator, Expr a, Expr b, Expr result) {}

    /** Each layout of a proof builds much the same terms again. Threads may race to fill this, and any entry is right. */
    private static final @Nullable Built[] LATEST = new Built[1 << 16];

    private Simplifier() {}

    static Expr build(Operator operator, Expr a, Expr b) {
        if (isSmall(a)
                && isSmall(b)
                && (b.min() < Integer.SIZE || (operator != Operator.SHL && operator != Operator.SHR))) {
            return Expr.of(operator.apply(a.min(), b.min(), 0));
        }
        int index = (((a.hashCode() * 31 + b.hashCode()) * 31 + operator.ordinal()) * 0x9E3779B1)
                >>> Integer.numberOfLeadingZeros(LATEST.length - 1);
        Built known = LATEST[index];
        if (known == null
                || known.operator() != operator
                || !known.a().sameAs(a)
                || !known.b().sameAs(b)) {
            known = new Built(operator, a, b, simplified(operator, a, b));
            LATEST[index] = known;
        }
        return known.result();
    }

    private static Expr simplified(Operator operator, Expr a, Expr b) {
        if (operator.commutes() && a.isConstant() && !b.isConstant()) {
            return build(operator, b, a);
        }
        Range range = Range.of(operator, a.range(), b.range());
        if (operator == Operator.MUL && a.sameAs(b) && range.min() < 0) {
            range = Range.of(0, range.max());
        }
        if (a.isConstant() && b.isConstant()) {
            return Expr.of(operator.apply(a.min(), b.min(), 0));
        }
        if (range.min() == range.max()) {
            return Expr.of(range.min());
        }
        Expr simpler = b.isConstant() ? withConstant(operator, a, b.min()) : withVariables(operator, a, b);
        return narrowest(simpler, operator, a, b, range);
    }

    static Expr select(Expr condition, Expr then, Expr otherwise) {
        if (condition.isConstant() || then.sameAs(otherwise)) {
            return condition.is(0) ? otherwise : then;
        }
        if (hasConstant(condition, Operator.XOR)
                && right(condition).is(1)
                && left(condition).isCondition()) {
            return select(left(condition), otherwise, then);
        }
        if (then.is(1) && otherwise.is(0)) {
            return condition;
        }
        if (then.is(0) && otherwise.is(1)) {
            return condition.not();
        }
        Range range = then.range().union(otherwise.range());
        return Interner.intern(new Operation(Operator.SELECT, condition, then, otherwise, range));
    }

    /** A rule may not widen a range: conditions, shift counts and slots rely on theirs after substitution. */
    private static Expr narrowest(@Nullable Expr simpler, Operator operator, Expr a, Expr b, Range range) {
        return simpler != null && range.contains(simpler.range())
                ? simpler
                : Interner.intern(new Operation(operator, a, b, b, range));
    }

    private static @Nullable Expr withVariables(Operator operator, Expr a, Expr b) {
        if (a.sameAs(b)) {
            return switch (operator) {
                case SUB, XOR, LT -> Expr.ZERO;
                case EQ -> Expr.ONE;
                case AND, OR -> a;
                default -> null;
            };
        }
        if (operator == Operator.SUB && is(a, Operator.ADD) && (right(a).sameAs(b) || left(a).sameAs(b))) {
            return right(a).sameAs(b) ? left(a) : right(a);
        }
        boolean splitWord = operator == Operator.OR
                && has(a, Operator.SHL, 8)
                && has(left(a), Operator.SHR, 8)
                && has(b, Operator.AND, 0xFF);
        if (splitWord) {
            Expr word = left(left(a));
            return b.sameAs(word.and(0xFF)) ? word : null;
        }
        return null;
    }

    private static @Nullable Expr withConstant(Operator operator, Expr a, long b) {
        return switch (operator) {
            case ADD -> b == 0 ? a : hasConstant(a, Operator.ADD) ? left(a).add(right(a).min() + b) : null;
            case SUB -> a.add(-b);
            case MUL, DIV -> b == 1 ? a : null;
            case AND -> mask(a, b);
            case OR, SHL -> b == 0 ? a : null;
            case XOR -> b == 0 ? a : hasConstant(a, Operator.XOR) ? left(a).xor(Expr.of(right(a).min() ^ b)) : null;
            case SHR -> b == 0 ? a : shiftRight(a, (int) b);
            case EQ -> a.isCondition() ? (b == 1 ? a : a.xor(Expr.ONE)) : null;
            case REM, LT, SELECT -> null;
        };
    }

    private static @Nullable Expr mask(Expr a, long mask) {
        if ((a.range().ones() & ~mask) == 0) {
            return a;
        }
        if (hasConstant(a, Operator.AND)) {
            return left(a).and(right(a).min() & mask);
        }
        if (is(a, Operator.OR) && (left(a).range().ones() & mask) == 0) {
            return right(a).and(mask);
        }
        if (is(a, Operator.OR) && (right(a).range().ones() & mask) == 0) {
            return left(a).and(mask);
        }
        // Carries only travel upward, so the low bits of a sum do not care about a wider mask inside it.
        boolean lowBits = mask > 0 && (mask & (mask + 1)) == 0;
        if (lowBits && hasConstant(a, Operator.ADD) && hasConstant(left(a), Operator.AND)) {
            Expr inner = left(left(a));
            boolean small = inner.range().signedBits() < 40 && right(a).range().signedBits() < 40;
            if (small && (right(left(a)).min() & mask) == mask) {
                return inner.add(right(a)).and(mask);
            }
        }
        return null;
    }

    private static @Nullable Expr shiftRight(Expr a, int count) {
        if (hasConstant(a, Operator.SHL)) {
            int up = (int) right(a).min();
            return up >= count ? left(a).shl(up - count) : left(a).shr(count - up);
        }
        boolean packed = is(a, Operator.OR)
                && a.min() >= 0
                && (left(a).range().ones() & right(a).range().ones()) == 0;
        if (packed && (hasConstant(left(a), Operator.SHL) || hasConstant(right(a), Operator.SHL))) {
            return left(a).shr(count).or(right(a).shr(count));
        }
        return null;
    }

    private static boolean is(Expr expr, Operator operator) {
        return expr instanceof Operation operation && operation.operator() == operator;
    }

    private static boolean hasConstant(Expr expr, Operator operator) {
        return is(expr, operator) && right(expr).isConstant();
    }

    private static boolean has(Expr expr, Operator operator, long constant) {
        return hasConstant(expr, operator) && right(expr).is(constant);
    }

    private static Expr left(Expr expr) {
        return ((Operation) expr).operand(0);
    }

    private static Expr right(Expr expr) {
        return ((Operation) expr).operand(1);
    }

    /** No operation on two of these can overflow. */
    private static boolean isSmall(Expr value) {
        return value.isConstant() && value.min() >>> 30 == 0;
    }
}
