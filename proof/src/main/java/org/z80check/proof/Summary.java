package org.z80check.proof;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Variable;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.problem.Problem;
import org.z80check.kernel.run.Counterpart;
import org.z80check.proof.symbolic.Exploration;
import org.z80check.proof.symbolic.Explorer;

/** What a {@link Counterpart} leaves in its slots in one layout, as expressions over the variant's inputs and garbage. */
record Summary(Map<Variable, Expr> slots, Optional<String> gap, long steps) {
    /** Any other model has to be run. */
    static boolean canSee(Problem problem) {
        return problem.model().stream().allMatch(Counterpart.class::isInstance);
    }

    /** It is empty for a problem with no counterpart. */
    static Summary of(Problem problem, Harness harness, Explorer explorer, long steps) {
        return problem.model()
                .map(model -> of((Counterpart) model, harness, explorer, steps))
                .orElseGet(() -> new Summary(Map.of(), Optional.empty(), 0));
    }

    private static Summary of(Counterpart counterpart, Harness variants, Explorer explorer, long steps) {
        Counterpart.Side side = counterpart.in(variants);
        Exploration all = explorer.explore(side.harness(), Map.of(), steps, values -> false);
        Substitution renamed = new Substitution(variable -> explorer.unknowns().moved(variable, side.garbageKeys()));
        counterpart
                .inputs()
                .each(input -> renamed.replace(input.own(), variants.knowns().specialise(input.slot())));
        Expr admitted = side.harness().knowns().admits();
        Map<Variable, Expr> slots = new HashMap<>();
        slots.put(counterpart.returns(), admitted.and(all.returns()));
        slots.put(
                counterpart.misbehaves(),
                admitted.and(Expr.any(List.copyOf(all.violations().values()))));
        counterpart.copies().each(copy -> slots.put(copy.slot(), all.exits().getOrDefault(copy.own(), Expr.ZERO)));
        side.moves().each(move -> slots.put(move.target(), new Substitution(slots).apply(move.value())));
        slots.replaceAll((slot, value) -> renamed.apply(value));
        return new Summary(slots, all.gap().or(all::looseness), all.steps());
    }
}
