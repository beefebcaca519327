package org.z80check.fuzz;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Range;
import org.z80check.emulator.ir.Walk;

/** Turns a condition into a measure of how far inputs are from meeting it, which is 0 exactly when they do. */
public final class Distance {
    private static final long FARTHEST = 1L << 40;

    /** How far the condition is from being true, and from being false. */
    private record Both(Expr toTrue, Expr toFalse) {}

    private final Map<Expr, Both> known = new HashMap<>();

    public Expr to(Expr condition) {
        Expr root = condition.isTrue();
        try {
            Walk.postOrder(
                    root,
                    node -> !node.isCondition() || known.containsKey(node),
                    node -> known.put(node, measure(node)));
            return of(root).toTrue();
        } catch (Range.Overflow e) {
            return root.not();
        }
    }

    private Both measure(Expr node) {
        if (!(node instanceof Operation operation)) {
            return flat(node);
        }
        Expr a = operation.operand(0);
        Expr b = operation.operand(1);
        boolean logical = operation.operands().stream().allMatch(Expr::isCondition);
        return switch (operation.operator()) {
            case AND ->
                logical
                        ? new Both(
                                of(a).toTrue().add(of(b).toTrue()),
                                of(a).toFalse().least(of(b).toFalse()))
                        : flat(node);
            case OR ->
                logical
                        ? new Both(
                                of(a).toTrue().least(of(b).toTrue()),
                                of(a).toFalse().add(of(b).toFalse()))
                        : flat(node);
            case XOR -> logical ? choice(of(a), negated(of(b)), of(b)) : flat(node);
            case SELECT -> logical ? choice(of(a), of(b), of(operation.operand(2))) : flat(node);
            case EQ ->
                logical
                        ? choice(of(a), of(b), negated(of(b)))
                        : new Both(capped(a.sub(b).abs()), node);
            case LT ->
                new Both(
                        capped(a.sub(b).add(1).greatest(Expr.ZERO)),
                        capped(b.sub(a).greatest(Expr.ZERO)));
            default -> flat(node);
        };
    }

    private static Both choice(Both condition, Both then, Both otherwise) {
        if (then.toTrue().isConstant()
                && otherwise.toTrue().isConstant()
                && !then.toTrue().sameAs(otherwise.toTrue())) {
            return then.toTrue().is(0) ? condition : negated(condition);
        }
        return new Both(
                condition.toTrue().add(then.toTrue()).least(condition.toFalse().add(otherwise.toTrue())),
                condition.toTrue().add(then.toFalse()).least(condition.toFalse().add(otherwise.toFalse())));
    }

    private Both of(Expr condition) {
        return requireNonNull(known.get(condition));
    }

    private static Both negated(Both both) {
        return new Both(/* toTrue= */ both.toFalse(), /* toFalse= */ both.toTrue());
    }

    private static Both flat(Expr condition) {
        return new Both(condition.not(), condition);
    }

    private static Expr capped(Expr distance) {
        return distance.max() <= FARTHEST
                ? distance
                : distance.least(Expr.of(FARTHEST)).and(2 * FARTHEST - 1);
    }
}
