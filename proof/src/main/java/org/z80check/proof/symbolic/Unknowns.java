package org.z80check.proof.symbolic;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.map.primitive.ImmutableIntObjectMap;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Operation;
import org.z80check.emulator.ir.Operator;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.machine.Garbage;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Wiring;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.problem.Problem;
import org.z80check.proof.terms.Valuation;

/** The variables that stand for garbage, and the way back from their values to a case. */
public final class Unknowns {
    private final MutableIntObjectMap<Variable> byKey = IntObjectMaps.mutable.empty();
    private final Map<Variable, Integer> keys = new HashMap<>();
    private final Set<Variable> loose = new HashSet<>();
    private final Map<Expr, Integer> phaseCounts = new HashMap<>();
    private final Map<Expr, Variable> pointed = new LinkedHashMap<>();

    /** A flag's variable has only the bit that it uses. */
    public Variable garbage(int key) {
        return byKey.getIfAbsentPut(key, () -> {
            Variable variable = Variable.free("garbage " + key, 0, Garbage.max(key));
            keys.put(variable, key);
            return variable;
        });
    }

    /** A byte that is tied to no other. A case has no value for it. */
    Variable anything() {
        Variable variable = Variable.free("anything " + loose.size(), 0, 0xFF);
        loose.add(variable);
        return variable;
    }

    public boolean mentionsLoose(List<Expr> roots) {
        return Walk.variables(roots).stream().anyMatch(loose::contains);
    }

    PhaseTables tables(Wiring.Phase phase) {
        return new PhaseTables(phase.period(), phaseCounts);
    }

    /** What memory holds at first at an address that can be anything. Only {@link #consistency} ties it to other reads. */
    Variable behind(Expr address) {
        return pointed.computeIfAbsent(address, unused -> Variable.free("behind " + pointed.size(), 0, 0xFF));
    }

    /** Each address that has been read through a pointer, and its variable. */
    public Map<Expr, Variable> pointed() {
        return pointed;
    }

    /** That the reads which a condition mentions agree wherever their addresses do. */
    public Expr consistency(Expr condition) {
        Set<Variable> mentioned = Walk.variables(List.of(condition));
        Map<Expr, Variable> reads = new LinkedHashMap<>();
        // A pointer that was itself read through one comes later, so going back finds those that it needs.
        Lists.mutable.withAll(pointed.entrySet()).reverseForEach(read -> {
            if (mentioned.contains(read.getValue())) {
                reads.put(read.getKey(), read.getValue());
                mentioned.addAll(Walk.variables(List.of(read.getKey())));
            }
        });
        Map<Expr, Variable> earlier = new LinkedHashMap<>();
        byKey.keySet()
                .toSortedList()
                .select(key -> key >= 0 && key < MemoryMap.PORTS_IN && mentioned.contains(byKey.get(key)))
                .each(cell -> earlier.put(Expr.of(cell), byKey.get(cell)));
        List<Expr> all = new ArrayList<>();
        reads.forEach((address, value) -> {
            earlier.forEach(
                    (other, its) -> all.add(areEqual(address, other).not().or(value.eq(its))));
            earlier.put(address, value);
        });
        return Expr.all(all);
    }

    /** It sees at once that two offsets from one pointer differ. */
    static Expr areEqual(Expr one, Expr other) {
        return !one.sameAs(other) && withoutOffset(one).sameAs(withoutOffset(other)) && isOffsetApart(one, other)
                ? Expr.ZERO
                : one.eq(other);
    }

    private static boolean isOffsetApart(Expr one, Expr other) {
        Valuation any = new Valuation(Map.of(), 0);
        return any.of(one) != any.of(other);
    }

    private static Expr withoutOffset(Expr address) {
        Expr sum = address instanceof Operation mask
                        && mask.operator() == Operator.AND
                        && mask.operand(1).is(0xFFFF)
                ? mask.operand(0)
                : address;
        return sum instanceof Operation add
                        && add.operator() == Operator.ADD
                        && add.operand(1).isConstant()
                ? add.operand(0)
                : sum;
    }

    /** The garbage that some values stand for, by key. */
    public MutableIntIntMap pins(Valuation values) {
        MutableIntIntMap pins = IntIntMaps.mutable.empty();
        byKey.forEachKeyValue((key, variable) -> pins.put(key, (int) values.of(variable)));
        return pins;
    }

    /** The garbage among some variables, by key. */
    public ImmutableIntObjectMap<Variable> among(Set<Variable> variables) {
        return byKey.select((key, variable) -> variables.contains(variable)).toImmutable();
    }

    public boolean isGarbage(Variable variable) {
        return keys.containsKey(variable) || loose.contains(variable);
    }

    /** The garbage under another key. A variable that is no garbage stays as it is. */
    public Variable moved(Variable variable, IntUnaryOperator otherKey) {
        Integer key = keys.get(variable);
        return key == null ? variable : garbage(otherKey.applyAsInt(key));
    }

    public Case toCase(Problem problem, Harness harness, Valuation values) {
        return new Case(
                harness.layout().key(),
                problem.inputs().collectLong(field -> values.of(harness.knowns().specialise(field.entry()))),
                0,
                pins(values).reject((key, value) -> value == 0).toImmutable());
    }
}
