package org.z80check.proof.decide;

import static java.util.Objects.requireNonNull;

import com.microsoft.z3.BitVecExpr;
import com.microsoft.z3.BitVecNum;
import com.microsoft.z3.BoolExpr;
import com.microsoft.z3.Context;
import com.microsoft.z3.Z3Object;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Operator;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;

/**
 * Translates expressions to Z3. Each gets just the bits that its range needs, in two's complement if it can be
 * negative. Since no value leaves its range, arithmetic modulo that width is exact.
 */
final class BitVectors {
    private static final int BITS_OF_A_COUNT = 7;

    private final Context z3;
    private final Map<Expr, BitVecExpr> numbers = new HashMap<>();
    private final Map<Expr, BoolExpr> conditions = new HashMap<>();

    /** Z3's search depends on how many references each term has, so the garbage collector must not drop any. */
    private final List<Z3Object> kept = new ArrayList<>();

    BitVectors(Context z3) {
        this.z3 = z3;
    }

    <T extends Z3Object> T keep(T term) {
        kept.add(term);
        return term;
    }

    /** The expression must be 0 or 1. */
    BoolExpr condition(Expr root) {
        Walk.postOrder(root, node -> numbers.containsKey(node) || conditions.containsKey(node), this::translate);
        return truth(root);
    }

    /** What keeps a variable within its range. */
    BoolExpr inRange(Variable variable) {
        BitVecExpr value = number(variable);
        BitVecExpr min = constant(variable.min(), width(variable));
        BitVecExpr max = constant(variable.max(), width(variable));
        return variable.min() < 0
                ? z3.mkAnd(keep(z3.mkBVSLE(min, value)), keep(z3.mkBVSLE(value, max)))
                : z3.mkAnd(keep(z3.mkBVULE(min, value)), keep(z3.mkBVULE(value, max)));
    }

    long value(com.microsoft.z3.Model model, Variable variable) {
        long bits = ((BitVecNum) keep(model.eval(number(variable), true))).getLong();
        int unused = Long.SIZE - width(variable);
        return variable.min() < 0 ? bits << unused >> unused : bits;
    }

    private void translate(Expr node) {
        if (node instanceof Operation operation) {
            BoolExpr logical = logical(operation);
            if (logical != null) {
                conditions.put(node, logical);
            } else {
                numbers.put(node, arithmetic(operation));
            }
        } else if (node instanceof Variable) {
            numbers.put(node, z3.mkBVConst("v" + numbers.size(), width(node)));
        } else {
            numbers.put(node, constant(node.min(), width(node)));
        }
    }

    private @Nullable BoolExpr logical(Operation operation) {
        Expr a = operation.operand(0);
        Expr b = operation.operand(1);
        boolean ofConditions = operation.operands().stream().allMatch(Expr::isCondition);
        int width = commonWidth(a, b);
        return switch (operation.operator()) {
            case EQ -> z3.mkEq(resized(a, width), resized(b, width));
            case LT ->
                isSigned(a, b)
                        ? z3.mkBVSLT(resized(a, width), resized(b, width))
                        : z3.mkBVULT(resized(a, width), resized(b, width));
            case AND -> ofConditions ? z3.mkAnd(truth(a), truth(b)) : null;
            case OR -> ofConditions ? z3.mkOr(truth(a), truth(b)) : null;
            case XOR -> !ofConditions ? null : b.is(1) ? z3.mkNot(truth(a)) : z3.mkXor(truth(a), truth(b));
            case SELECT -> ofConditions ? (BoolExpr) z3.mkITE(truth(a), truth(b), truth(operation.operand(2))) : null;
            default -> null;
        };
    }

    private BitVecExpr arithmetic(Operation operation) {
        Expr a = operation.operand(0);
        Expr b = operation.operand(1);
        int width = width(operation);
        return switch (operation.operator()) {
            case ADD -> z3.mkBVAdd(resized(a, width), resized(b, width));
            case SUB -> z3.mkBVSub(resized(a, width), resized(b, width));
            case MUL -> z3.mkBVMul(resized(a, width), resized(b, width));
            case AND -> z3.mkBVAND(resized(a, width), resized(b, width));
            case OR -> z3.mkBVOR(resized(a, width), resized(b, width));
            case XOR -> z3.mkBVXOR(resized(a, width), resized(b, width));
            case SELECT -> (BitVecExpr) z3.mkITE(truth(a), resized(b, width), resized(operation.operand(2), width));
            case SHL, SHR ->
                resize(shift(operation, Math.max(BITS_OF_A_COUNT, Math.max(width, width(a)))), a.min() < 0, width);
            case DIV, REM -> resize(divide(operation), isSigned(a, b), width);
            case EQ, LT -> throw new IllegalArgumentException("a condition");
        };
    }

    private BitVecExpr shift(Operation operation, int width) {
        BitVecExpr value = resized(operation.operand(0), width);
        BitVecExpr count = resized(operation.operand(1), width);
        if (operation.operator() == Operator.SHL) {
            return z3.mkBVSHL(value, count);
        }
        return operation.operand(0).min() < 0 ? z3.mkBVASHR(value, count) : z3.mkBVLSHR(value, count);
    }

    private BitVecExpr divide(Operation operation) {
        boolean signed = isSigned(operation.operand(0), operation.operand(1));
        // The most negative value divided by -1 needs one more bit.
        int width = commonWidth(operation.operand(0), operation.operand(1)) + (signed ? 1 : 0);
        BitVecExpr a = resized(operation.operand(0), width);
        BitVecExpr b = resized(operation.operand(1), width);
        BitVecExpr result = operation.operator() == Operator.DIV
                ? (signed ? z3.mkBVSDiv(a, b) : z3.mkBVUDiv(a, b))
                : (signed ? z3.mkBVSRem(a, b) : z3.mkBVURem(a, b));
        BitVecExpr zero = constant(0, width);
        return (BitVecExpr) z3.mkITE(keep(z3.mkEq(b, zero)), zero, keep(result));
    }

    private BoolExpr truth(Expr node) {
        return conditions.computeIfAbsent(node, unused -> z3.mkEq(number(node), constant(1, 1)));
    }

    private BitVecExpr number(Expr node) {
        return numbers.computeIfAbsent(node, unused ->
                (BitVecExpr) z3.mkITE(requireNonNull(conditions.get(node)), constant(1, 1), constant(0, 1)));
    }

    private BitVecExpr resized(Expr node, int width) {
        return node.isConstant() ? constant(node.min(), width) : resize(number(node), node.min() < 0, width);
    }

    private BitVecExpr resize(BitVecExpr value, boolean signed, int width) {
        int extra = width - keep(value).getSortSize();
        if (extra <= 0) {
            return extra == 0 ? value : keep(z3.mkExtract(width - 1, 0, value));
        }
        return keep(signed ? z3.mkSignExt(extra, value) : z3.mkZeroExt(extra, value));
    }

    private static boolean isSigned(Expr a, Expr b) {
        return a.min() < 0 || b.min() < 0;
    }

    private static int commonWidth(Expr a, Expr b) {
        return isSigned(a, b) ? Math.max(a.range().signedBits(), b.range().signedBits()) : Math.max(width(a), width(b));
    }

    private static int width(Expr node) {
        return node.min() < 0
                ? node.range().signedBits()
                : Math.max(1, node.range().signedBits() - 1);
    }

    private BitVecExpr constant(long value, int width) {
        return keep(z3.mkBV(value, width));
    }
}
