package org.z80check.proof.symbolic;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.machine.Garbage;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.problem.Problem;
import org.z80check.proof.decide.Valuation;

/** The variables that stand for garbage, and the way back from their values to a case. */
public final class Unknowns {
    private final MutableIntObjectMap<Variable> byKey = IntObjectMaps.mutable.empty();
    private final Map<Variable, Integer> keys = new HashMap<>();

    /** A flag's variable has only the bit that it uses. */
    Variable garbage(int key) {
        return byKey.getIfAbsentPut(key, () -> {
            Variable variable = Variable.free("garbage " + key, 0, Garbage.max(key));
            keys.put(variable, key);
            return variable;
        });
    }

    public boolean isGarbage(Variable variable) {
        return keys.containsKey(variable);
    }

    /** The garbage under another key. A variable that is no garbage stays as it is. */
    public Variable moved(Variable variable, IntUnaryOperator otherKey) {
        Integer key = keys.get(variable);
        return key == null ? variable : garbage(otherKey.applyAsInt(key));
    }

    public Case toCase(Problem problem, Harness harness, Valuation values) {
        MutableIntIntMap pins = IntIntMaps.mutable.empty();
        byKey.forEachKeyValue((key, variable) -> pins.put(key, (int) values.of(variable)));
        return new Case(
                harness.layout().key(),
                problem.inputs().collectLong(field -> values.of(harness.knowns().specialise(field.entry()))),
                0,
                pins.reject((key, value) -> value == 0).toImmutable());
    }
}
