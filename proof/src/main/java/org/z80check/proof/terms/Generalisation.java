package org.z80check.proof.terms;

import java.util.List;
import java.util.function.Predicate;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;

/** A condition with a free variable for some of its operations. If that can never hold, nor can the condition. */
public final class Generalisation {
    private Generalisation() {}

    public static Expr withoutProducts(Expr condition) {
        return of(condition, Support::isProduct);
    }

    public static Expr of(Expr condition, Predicate<Operation> freed) {
        Substitution free = new Substitution();
        int count = 0;
        for (Expr node : Walk.nodes(List.of(condition))) {
            if (node instanceof Operation operation && freed.test(operation)) {
                Variable anything = Variable.free("free " + count++, node.min(), node.max());
                free.replace(node, anything.and(node.range().ones()));
            }
        }
        return free.apply(condition);
    }
}
