package org.z80check.proof;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Variable;
import org.z80check.proof.symbolic.Exploration;
import org.z80check.proof.symbolic.Explorer;
import org.z80check.spec.binding.Harness;
import org.z80check.spec.compare.Counterpart;

/** What a {@link Counterpart} leaves in its slots in one layout, as expressions over the variant's inputs and garbage. */
record Summary(Map<Variable, Expr> slots, Optional<String> gap, long steps) {
    static final Summary NONE = new Summary(Map.of(), Optional.empty(), 0);

    static Summary of(Counterpart counterpart, Harness variants, Explorer explorer, long steps) {
        Counterpart.Side side = counterpart.in(variants);
        Exploration all = explorer.explore(counterpart.binding(), side.harness(), Map.of(), steps, values -> false);
        Substitution renamed =
                new Substitution(variable -> explorer.unknowns().moved(variable, side.relocation()::garbageKey));
        counterpart.forEachInput((own, other) -> renamed.replace(own, variants.specialise(other)));
        Expr admitted = side.harness().admits();
        Map<Variable, Expr> slots = new HashMap<>();
        slots.put(counterpart.returns(), admitted.and(all.returns()));
        slots.put(
                counterpart.misbehaves(),
                admitted.and(Expr.any(List.copyOf(all.violations().values()))));
        for (Counterpart.Copy copy : counterpart.copies()) {
            Expr value = all.exits().getOrDefault(copy.own(), Expr.ZERO);
            slots.put(copy.slot(), side.relocation().pointer(value, copy.target()));
        }
        slots.replaceAll((slot, value) -> renamed.apply(value));
        return new Summary(slots, all.gap(), all.steps());
    }
}
