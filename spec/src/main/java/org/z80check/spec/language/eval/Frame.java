package org.z80check.spec.language.eval;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.z80check.base.Location;
import org.z80check.emulator.ir.Expr;
import org.z80check.spec.contract.Model;

/**
 * Where an expression is evaluated: the local names, the condition under which it is needed, and the set that takes
 * its faults.
 */
public record Frame(Map<String, Value> locals, Expr guard, Set<Model.Fault> faults) {
    public static Frame top() {
        return new Frame(Map.of(), Expr.ONE, new LinkedHashSet<>());
    }

    public Frame under(Expr condition) {
        return new Frame(locals, guard.and(condition), faults);
    }

    public Frame with(String name, Value value) {
        Map<String, Value> more = new HashMap<>(locals);
        more.put(name, value);
        return new Frame(more, guard, faults);
    }

    /** The same, with a set of faults of its own. */
    public Frame apart() {
        return new Frame(locals, guard, new LinkedHashSet<>());
    }

    public void fault(Expr happens, String problem, Location location) {
        if (!happens.is(0) && !guard.is(0)) {
            faults.add(new Model.Fault(guard.and(happens), problem, location));
        }
    }

    public Expr anyFault() {
        return Expr.any(faults.stream().map(Model.Fault::happens).toList());
    }
}
