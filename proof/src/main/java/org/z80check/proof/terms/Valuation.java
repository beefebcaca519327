package org.z80check.proof.terms;

import java.util.Map;
import org.eclipse.collections.api.factory.primitive.ObjectLongMaps;
import org.eclipse.collections.api.map.primitive.MutableObjectLongMap;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.machine.Garbage;

/** A value for every variable. Those that it does not list come from its seed, and the seed 0 gives the nearest to 0. */
public final class Valuation {
    private final Map<Variable, Long> listed;
    private final long seed;
    private final MutableObjectLongMap<Expr> known = ObjectLongMaps.mutable.empty();

    public Valuation(Map<Variable, Long> listed, long seed) {
        this.listed = listed;
        this.seed = seed;
    }

    public long of(Expr root) {
        Walk.postOrder(root, known::containsKey, node -> known.put(node, compute(node)));
        return known.get(root);
    }

    public boolean meets(Expr condition) {
        return of(condition) != 0;
    }

    private long compute(Expr node) {
        if (node instanceof Operation operation) {
            long last = known.get(operation.operand(2));
            return operation.operator().apply(known.get(operation.operand(0)), known.get(operation.operand(1)), last);
        }
        if (!(node instanceof Variable variable)) {
            return node.min();
        }
        Long value = listed.get(variable);
        if (value != null) {
            return value;
        }
        long random = Garbage.mix(seed << 32 ^ variable.name().hashCode());
        return seed == 0
                ? variable.range().nearestZero()
                : variable.min() + Math.floorMod(random, variable.range().size());
    }
}
