package org.z80check.emulator.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An operator applied to operands. */
public final class Operation extends Expr {
    private final Operator operator;
    private final List<Expr> operands;
    private final int hash;

    Operation(Operator operator, List<Expr> operands, Range range) {
        super(range, 1 + deepest(operands));
        this.operator = operator;
        this.operands = operands;
        int mixed = (operands.hashCode() * 31 + operator.ordinal()) * 0x9E3779B1;
        this.hash = mixed ^ (mixed >>> 15);
    }

    public Operator operator() {
        return operator;
    }

    @Override
    public List<Expr> operands() {
        return operands;
    }

    public Expr operand(int index) {
        return operands.get(index);
    }

    /** The same operator on other operands, simplified. */
    public Expr with(List<Expr> others) {
        return operator == Operator.SELECT
                ? others.get(0).select(others.get(1), others.get(2))
                : Simplifier.build(operator, others.get(0), others.get(1));
    }

    /** Operands are interned, so one level is enough. */
    @Override
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof Operation that) || that.hash != hash || that.operator != operator) {
            return false;
        }
        for (int i = 0; i < operands.size(); i++) {
            if (!operand(i).sameAs(that.operand(i))) {
                return false;
            }
        }
        return true;
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return operator + (depth() > 8 ? "[...]" : operands.toString());
    }

    private static int deepest(List<Expr> operands) {
        int deepest = 0;
        for (Expr operand : operands) {
            deepest = Math.max(deepest, operand.depth());
        }
        return deepest;
    }
}
