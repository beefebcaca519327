package org.z80check.spec.language.eval;

import org.z80check.emulator.ir.Expr;
import org.z80check.spec.language.syntax.Token;

/** Arithmetic and comparison, and the faults that they can have. */
final class Operators {
    private static final int WIDEST_LEFT_SHIFT = 61;

    private Operators() {}

    static Expr unary(String operator, Expr operand) {
        return switch (operator) {
            case "-" -> Expr.ZERO.sub(operand);
            case "~" -> Expr.of(-1).sub(operand);
            case "!" -> operand.not();
            default -> operand;
        };
    }

    static Expr binary(Token operator, Expr a, Expr b, Frame frame) {
        return switch (operator.text()) {
            case "+" -> a.add(b);
            case "-" -> a.sub(b);
            case "*" -> a.mul(b);
            case "/" -> a.div(divisor(b, operator, frame));
            case "%" -> a.rem(divisor(b, operator, frame));
            case "&" -> a.and(b);
            case "|" -> a.or(b);
            case "^" -> a.xor(b);
            case "<<" -> a.shl(b.min() >= 0 && b.max() <= WIDEST_LEFT_SHIFT ? b : count(b, 31, operator, frame));
            case ">>" -> a.shr(count(b, 63, operator, frame));
            case "<" -> a.lt(b);
            case "<=" -> a.le(b);
            case ">" -> b.lt(a);
            case ">=" -> b.le(a);
            default -> throw new IllegalArgumentException(operator.text());
        };
    }

    private static Expr divisor(Expr value, Token operator, Frame frame) {
        frame.fault(value.not(), "divides by zero", operator.location());
        return value;
    }

    /** {@code most} is all ones, so masking leaves every good count as it is. */
    private static Expr count(Expr value, int most, Token operator, Frame frame) {
        frame.fault(value.within(0, most).not(), "shifts by a count outside 0.." + most, operator.location());
        return value.and(most);
    }
}
