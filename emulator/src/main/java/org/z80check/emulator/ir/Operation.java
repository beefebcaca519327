package org.z80check.emulator.ir;

import java.util.List;

/** An operator applied to operands. A proof holds very many, so they are fields and not a list. */
public final class Operation extends Expr {
    private final Operator operator;
    private final Expr first;
    private final Expr second;

    /** The second again, unless it is a choice. */
    private final Expr last;

    Operation(Operator operator, Expr first, Expr second, Expr last, Range range) {
        super(
                range,
                1 + Math.max(first.depth(), Math.max(second.depth(), last.depth())),
                hash(operator, first, second, last));
        this.operator = operator;
        this.first = first;
        this.second = second;
        this.last = last;
    }

    public Operator operator() {
        return operator;
    }

    @Override
    public List<Expr> operands() {
        return operator == Operator.SELECT ? List.of(first, second, last) : List.of(first, second);
    }

    /** Where there are only two, the third is the second. */
    public Expr operand(int index) {
        return index == 0 ? first : index == 1 ? second : last;
    }

    /** The same operator on other operands, simplified. */
    public Expr with(List<Expr> others) {
        return with(others.get(0), others.get(1), others.get(others.size() - 1));
    }

    Expr with(Expr a, Expr b, Expr c) {
        if (has(a, b, c)) {
            return this;
        }
        return operator == Operator.SELECT ? a.select(b, c) : Simplifier.build(operator, a, b);
    }

    /** Operands are interned, so one level is enough. */
    @Override
    boolean isBuiltLike(Expr other) {
        return other instanceof Operation that && that.operator == operator && that.has(first, second, last);
    }

    @Override
    public String toString() {
        return operator + (depth() > 8 ? "[...]" : operands().toString());
    }

    private boolean has(Expr a, Expr b, Expr c) {
        return a.sameAs(first) && b.sameAs(second) && c.sameAs(last);
    }

    private static int hash(Operator operator, Expr a, Expr b, Expr c) {
        int operands = 31 * (31 + a.hashCode()) + b.hashCode();
        int mixed = ((operator == Operator.SELECT ? 31 * operands + c.hashCode() : operands) * 31 + operator.ordinal())
                * 0x9E3779B1;
        return mixed ^ (mixed >>> 15);
    }
}
