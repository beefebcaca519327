package org.z80check.spec.binding;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.machine.Trial;
import org.z80check.kernel.problem.Boundary;
import org.z80check.kernel.problem.Requirement;
import org.z80check.kernel.problem.Slots;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Model;

/** The tables that a set-up routine fills. Each field's exit variable holds what the set-up has left in it. */
final class SetupTables {
    private final Contract contract;
    private final Furnishing furnishing;
    private final ImmutableList<PlacedField> placedFields;
    private final Map<Variable, Expr> asFilled = new HashMap<>();

    /** Those whose values matter to the model. */
    private final ImmutableList<PlacedField> used;

    SetupTables(Contract contract, Furnishing furnishing) {
        this.contract = contract;
        this.furnishing = furnishing;
        placedFields = furnishing.leftToSetup();
        for (PlacedField placed : placedFields) {
            Variable entry = placed.entry();
            asFilled.put(entry, placed.exit().clamp(entry.min(), entry.max()));
        }
        used = mentionedBy(contract.model().expectations().collect(Model.Expectation::holds));
    }

    /** What the model sees in place of each field's entry variable. */
    Map<Variable, Expr> asFilled() {
        return asFilled;
    }

    /** Refuses the case in the slots if the set-up has left a value outside its field's range. */
    void requireInRange(long[] slots) {
        used.each(placed -> inRange(placed, slots[placed.exit().slot()]));
    }

    Expr anyOutOfRange() {
        return Expr.any(used.toList().collect(placed -> {
            Variable entry = placed.entry();
            return placed.exit().within(entry.min(), entry.max()).not();
        }));
    }

    /**
     * The values of the fields that a {@code require} or a {@code boundary} speaks of. Cases are chosen before the
     * set-up runs, so it must leave the same there in every case.
     */
    Map<Variable, Expr> assumed(Trial trial, Slots slots) {
        Map<PlacedField, Location> needed = new LinkedHashMap<>();
        for (Requirement each : contract.model().requirements()) {
            mentionedBy(List.of(each.holds())).each(placed -> needed.putIfAbsent(placed, each.location()));
        }
        for (Boundary each : contract.model().boundaries()) {
            mentionedBy(List.of(each.holds())).each(placed -> needed.putIfAbsent(placed, each.location()));
        }
        Map<Variable, Expr> values = new HashMap<>();
        if (!needed.isEmpty()) {
            SetupRun run = new SetupRun(trial, slots);
            needed.forEach((placed, location) -> {
                ListIterable<Expr> bytes = furnishing
                        .cells(placed)
                        .collect(cell -> Expr.of(run.leftIn(cell).orElseThrow(() -> unknown(placed, location))));
                values.put(placed.entry(), inRange(placed, placed.decode(bytes).min()));
            });
        }
        return values;
    }

    private ImmutableList<PlacedField> mentionedBy(Iterable<Expr> conditions) {
        Set<Variable> mentioned = placedFields.isEmpty() ? Set.of() : Walk.variables(conditions);
        return placedFields.select(placed -> mentioned.contains(placed.entry()));
    }

    private static Expr inRange(PlacedField placed, long value) {
        Variable entry = placed.entry();
        if (value < entry.min() || value > entry.max()) {
            throw placed.clause()
                    .error(
                            "the set-up routine leaves " + value + " in " + placed.name() + ", outside its range "
                                    + entry.min() + ".." + entry.max(),
                            "Widen the range, or mend the set-up routine.");
        }
        return Expr.of(value);
    }

    private static InputException unknown(PlacedField placed, Location location) {
        return location.error(
                "this speaks of `" + placed.name()
                        + "`, which the set-up routine fills, and not surely with one value in every case",
                "Only `expect` and `ensure` can see such a table. If the set-up leaves it alone, write `vary` or `fix` for it.");
    }
}
