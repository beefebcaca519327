package org.z80check.proof.decide;

import static java.util.Objects.requireNonNull;

import com.microsoft.z3.ArithExpr;
import com.microsoft.z3.BoolExpr;
import com.microsoft.z3.Context;
import com.microsoft.z3.IntSort;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Walk;

/**
 * Translates expressions to linear arithmetic over the integers, where a sum is the same in any order. Whatever is not linear becomes
 * any value of its range, so only the answer that there is no solution counts.
 */
final class Integers {
    private final Context z3;
    private final BitVectors keeper;
    private final Map<Expr, ArithExpr<IntSort>> numbers = new HashMap<>();
    private final Map<Expr, BoolExpr> conditions = new HashMap<>();
    private final List<BoolExpr> facts = new ArrayList<>();

    private Integers(Context z3, BitVectors keeper) {
        this.z3 = z3;
        this.keeper = keeper;
    }

    /** What must hold for a condition to. */
    static List<BoolExpr> assertions(Expr condition, Context z3, BitVectors keeper) {
        Integers terms = new Integers(z3, keeper);
        for (Expr node : Walk.nodes(List.of(condition))) {
            BoolExpr truth = node instanceof Operation operation ? terms.logical(operation) : null;
            ArithExpr<IntSort> number =
                    truth != null ? terms.choice(truth, terms.constant(1), terms.constant(0)) : terms.arithmetic(node);
            terms.numbers.put(node, keeper.keep(number));
            terms.conditions.put(node, keeper.keep(truth != null ? truth : z3.mkEq(number, terms.constant(1))));
        }
        terms.facts.add(terms.truth(condition));
        return terms.facts;
    }

    private @Nullable BoolExpr logical(Operation operation) {
        Expr a = operation.operand(0);
        Expr b = operation.operand(1);
        boolean ofConditions = a.isCondition() && b.isCondition();
        return switch (operation.operator()) {
            case EQ -> z3.mkEq(number(a), number(b));
            case LT -> z3.mkLt(number(a), number(b));
            case AND -> ofConditions ? z3.mkAnd(truth(a), truth(b)) : null;
            case OR -> ofConditions ? z3.mkOr(truth(a), truth(b)) : null;
            case XOR -> ofConditions ? z3.mkXor(truth(a), truth(b)) : null;
            default -> null;
        };
    }

    private ArithExpr<IntSort> arithmetic(Expr node) {
        if (!(node instanceof Operation operation)) {
            return node.isConstant() ? constant(node.min()) : any(node);
        }
        Expr a = operation.operand(0);
        Expr b = operation.operand(1);
        long fixed = b.min();
        long lowest = Long.lowestOneBit(fixed);
        return switch (operation.operator()) {
            case ADD -> z3.mkAdd(number(a), number(b));
            case SUB -> z3.mkSub(number(a), number(b));
            case SELECT -> choice(truth(a), number(b), number(operation.operand(2)));
            case OR -> (a.range().ones() & b.range().ones()) == 0 ? z3.mkAdd(number(a), number(b)) : any(node);
            case MUL -> b.isConstant() ? z3.mkMul(number(a), number(b)) : any(node);
            case SHL -> b.isConstant() && fixed <= 62 ? z3.mkMul(number(a), constant(1L << fixed)) : any(node);
            // Only the sign is left after 62 bits, and a long holds no higher power of two.
            case SHR -> b.isConstant() ? z3.mkDiv(number(a), constant(1L << Math.min(fixed, 62))) : any(node);
            case AND ->
                b.isConstant() && fixed > 0 && Long.bitCount(fixed + lowest) == 1
                        ? z3.mkSub(below(a, fixed + lowest), below(a, lowest))
                        : any(node);
            case XOR ->
                b.isConstant() && fixed > 0 && fixed == a.range().ones() ? z3.mkSub(number(b), number(a)) : any(node);
            case DIV, REM, EQ, LT -> any(node);
        };
    }

    /** The bits of a value that are below a power of two. */
    private ArithExpr<IntSort> below(Expr value, long power) {
        return keeper.keep(z3.mkSub(
                number(value),
                keeper.keep(z3.mkMul(keeper.keep(z3.mkDiv(number(value), constant(power))), constant(power)))));
    }

    private ArithExpr<IntSort> any(Expr node) {
        ArithExpr<IntSort> value = z3.mkIntConst("i" + numbers.size());
        facts.add(z3.mkLe(constant(node.min()), value));
        facts.add(z3.mkLe(value, constant(node.max())));
        return value;
    }

    private ArithExpr<IntSort> choice(BoolExpr condition, ArithExpr<IntSort> then, ArithExpr<IntSort> otherwise) {
        return (ArithExpr<IntSort>) z3.mkITE(condition, then, otherwise);
    }

    private ArithExpr<IntSort> number(Expr node) {
        return requireNonNull(numbers.get(node));
    }

    private BoolExpr truth(Expr node) {
        return requireNonNull(conditions.get(node));
    }

    private ArithExpr<IntSort> constant(long value) {
        return keeper.keep(z3.mkInt(value));
    }
}
