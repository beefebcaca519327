package org.z80check.emulator.ir;

/** Every operator is total, so a back end may evaluate both sides of a choice. */
public enum Operator {
    ADD,
    SUB,
    MUL,
    /** Truncates toward zero. A zero divisor gives 0. */
    DIV,
    /** Has the sign of the dividend. A zero divisor gives 0. */
    REM,
    AND,
    OR,
    XOR,
    /** The count's range must lie in 0..63. */
    SHL,
    /** Keeps the sign. The count's range must lie in 0..63. */
    SHR,
    EQ,
    LT,
    /** The second operand if the first is 1, the third if it is 0. */
    SELECT;

    /** The operator's meaning. Only {@link #SELECT} looks at {@code c}. */
    public long apply(long a, long b, long c) {
        return switch (this) {
            case ADD -> a + b;
            case SUB -> a - b;
            case MUL -> a * b;
            case DIV -> divide(a, b);
            case REM -> remainder(a, b);
            case AND -> a & b;
            case OR -> a | b;
            case XOR -> a ^ b;
            case SHL -> a << b;
            case SHR -> a >> b;
            case EQ -> a == b ? 1 : 0;
            case LT -> a < b ? 1 : 0;
            case SELECT -> a != 0 ? b : c;
        };
    }

    public static long divide(long a, long b) {
        return b == 0 ? 0 : a / b;
    }

    public static long remainder(long a, long b) {
        return b == 0 ? 0 : a % b;
    }

    boolean commutes() {
        return this == ADD || this == MUL || this == AND || this == OR || this == XOR || this == EQ;
    }
}
