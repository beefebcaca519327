package org.z80check.emulator.ir;

/** Bounds on a value. {@code ones} has every bit that can be set, and is -1 if the value can be negative. */
public record Range(long min, long max, long ones) {
    /** Values stay within 62 bits, so the difference of any two fits a long. */
    public static final long LIMIT = (1L << 62) - 1;

    /** Most nodes have one of these, and share it. */
    private static final Range CONDITION = new Range(0, 1, 1);

    private static final Range BYTE = new Range(0, 0xFF, 0xFF);

    /** Thrown where a value could pass {@link #LIMIT}. */
    public static final class Overflow extends RuntimeException {}

    public Range {
        if (min < -LIMIT || max > LIMIT) {
            throw new Overflow();
        }
    }

    public static Range of(long min, long max) {
        return masked(min, max, -1);
    }

    public boolean contains(Range other) {
        return min <= other.min && other.max <= max && (other.ones & ~ones) == 0;
    }

    /** How many values it holds. */
    public long size() {
        return max - min + 1;
    }

    /** Its value that is nearest to 0. */
    public long nearestZero() {
        return Math.max(min, Math.min(max, 0));
    }

    /** The bits that tell so many values apart. */
    public static int bitsFor(long count) {
        return Long.SIZE - Long.numberOfLeadingZeros(count - 1);
    }

    /** The bits that two's complement needs, with the sign. */
    public int signedBits() {
        return 65 - Long.numberOfLeadingZeros(Math.max(max, 0) | Math.max(~min, 0));
    }

    Range union(Range other) {
        return masked(Math.min(min, other.min), Math.max(max, other.max), ones | other.ones);
    }

    static Range of(Operator operator, Range a, Range b) {
        return switch (operator) {
            case ADD -> of(a.min + b.min, a.max + b.max);
            case SUB -> of(a.min - b.max, a.max - b.min);
            case MUL -> product(a, b.min, b.max);
            case DIV ->
                a.min >= 0 && b.min >= 0
                        ? of(b.min == 0 ? 0 : a.min / b.max, a.max / Math.max(1, b.min))
                        : of(-a.magnitude(), a.magnitude());
            case REM -> {
                long most = Math.min(a.magnitude(), Math.max(0, b.magnitude() - 1));
                yield of(a.min < 0 ? -most : 0, a.max > 0 ? most : 0);
            }
            case AND ->
                a.min >= 0 || b.min >= 0
                        ? masked(0, Math.min(a.min >= 0 ? a.max : LIMIT, b.min >= 0 ? b.max : LIMIT), a.ones & b.ones)
                        : anyBits(a, b);
            case OR ->
                a.min >= 0 && b.min >= 0
                        ? masked(Math.max(a.min, b.min), a.max + b.max, a.ones | b.ones)
                        : anyBits(a, b);
            case XOR -> a.min >= 0 && b.min >= 0 ? masked(0, LIMIT, a.ones | b.ones) : anyBits(a, b);
            case SHL -> shiftedLeft(a, count(b));
            case SHR ->
                masked(
                        Math.min(a.min >> count(b).min, a.min >> b.max),
                        Math.max(a.max >> b.min, a.max >> b.max),
                        b.min == b.max ? a.ones >> b.min : -1);
            case EQ -> of(0, a.max < b.min || b.max < a.min ? 0 : 1);
            case LT -> of(a.max < b.min ? 1 : 0, a.min >= b.max ? 0 : 1);
            case SELECT -> a.union(b);
        };
    }

    private long magnitude() {
        return Math.max(Math.abs(min), Math.abs(max));
    }

    private static Range masked(long min, long max, long ones) {
        if (min < 0) {
            return new Range(min, max, -1);
        }
        long possible = max == 0 ? 0 : ones & (-1L >>> Long.numberOfLeadingZeros(max));
        return min == 0 && max == possible && possible == CONDITION.max
                ? CONDITION
                : min == 0 && max == possible && possible == BYTE.max
                        ? BYTE
                        : new Range(min, Math.min(max, possible), possible);
    }

    private static Range count(Range count) {
        if (count.min < 0 || count.max > 63) {
            throw new IllegalArgumentException("shift count " + count);
        }
        return count;
    }

    private static Range shiftedLeft(Range value, Range count) {
        if (count.max > 61) {
            throw new Overflow();
        }
        Range shifted = product(value, 1L << count.min, 1L << count.max);
        return masked(shifted.min, shifted.max, count.min == count.max ? value.ones << count.min : -1);
    }

    private static Range anyBits(Range a, Range b) {
        long half = 1L << (Math.max(a.signedBits(), b.signedBits()) - 1);
        return of(-half, half - 1);
    }

    private static Range product(Range a, long low, long high) {
        long p = times(a.min, low);
        long q = times(a.min, high);
        long r = times(a.max, low);
        long s = times(a.max, high);
        return of(Math.min(Math.min(p, q), Math.min(r, s)), Math.max(Math.max(p, q), Math.max(r, s)));
    }

    private static long times(long a, long b) {
        if (Math.multiplyHigh(a, b) != (a * b) >> 63) {
            throw new Overflow();
        }
        return a * b;
    }
}
