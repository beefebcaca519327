package org.z80check.proof.terms;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;

/** Conditions that are taken to hold. A question gets only those on its own variables, so that it stays small. */
public final class Premises {
    private final Map<Variable, List<Expr>> byVariable = new HashMap<>();

    public Premises(Iterable<Expr> all) {
        for (Expr premise : all) {
            Walk.variables(List.of(premise))
                    .forEach(variable -> byVariable
                            .computeIfAbsent(variable, unused -> new ArrayList<>())
                            .add(premise));
        }
    }

    public Expr and(Expr question) {
        return byVariable.isEmpty()
                ? question
                : question.and(Expr.all(Walk.variables(List.of(question)).stream()
                        .flatMap(variable -> byVariable.getOrDefault(variable, List.of()).stream())
                        .distinct()
                        .toList()));
    }
}
