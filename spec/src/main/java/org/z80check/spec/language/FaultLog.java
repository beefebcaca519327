package org.z80check.spec.language;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.Location;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Walk;
import org.z80check.spec.contract.Model;
import org.z80check.spec.language.eval.Evaluator;
import org.z80check.spec.language.eval.Frame;

/** Gathers the ways in which the model can go wrong, and tells them from those that the routine is to blame for. */
final class FaultLog {
    private record Cause(String problem, Location location) {}

    private final Set<Expr> exits;
    private final Map<Expr, Boolean> usesExit = new HashMap<>();
    private final Map<Cause, Set<Expr>> causes = new LinkedHashMap<>();

    FaultLog(Variables variables) {
        exits = variables.fields().collect(stored -> stored.field().exit(), new HashSet<>());
    }

    boolean usesValuesOnReturn(Expr root) {
        Walk.postOrder(root, usesExit::containsKey, node -> {
            boolean uses = exits.contains(node);
            for (Expr operand : node.operands()) {
                uses |= usesExit.getOrDefault(operand, false);
            }
            usesExit.put(node, uses);
        });
        return usesExit.getOrDefault(root, false);
    }

    /** Keeps the faults that depend on inputs alone, and returns when any of the others happens. */
    Expr take(Frame frame) {
        List<Expr> routines = new ArrayList<>();
        for (Model.Fault fault : frame.faults()) {
            Evaluator.refuseIfCertain(fault);
            if (usesValuesOnReturn(fault.happens())) {
                routines.add(fault.happens());
            } else {
                causes.computeIfAbsent(new Cause(fault.problem(), fault.location()), unused -> new LinkedHashSet<>())
                        .add(fault.happens());
            }
        }
        return Expr.any(routines);
    }

    ImmutableList<Model.Fault> faults() {
        List<Model.Fault> faults = new ArrayList<>();
        causes.forEach((cause, ways) ->
                faults.add(new Model.Fault(Expr.any(List.copyOf(ways)), cause.problem(), cause.location())));
        return Lists.immutable.withAll(faults);
    }
}
