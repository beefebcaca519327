package org.z80check.spec.binding;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.kernel.problem.Account;
import org.z80check.kernel.problem.Discrepancies;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.Judgement;
import org.z80check.kernel.problem.NamedValue;
import org.z80check.kernel.problem.Replayed;
import org.z80check.kernel.problem.Rule;
import org.z80check.kernel.problem.RuleId;
import org.z80check.kernel.problem.Scalar;
import org.z80check.kernel.problem.Storage;
import org.z80check.spec.contract.Field;
import org.z80check.spec.contract.Model;
import org.z80check.spec.contract.Place;

/** An {@code expect} or an {@code ensure} holds. Its finding tells of all those that have its subject. */
record ExpectedResult(Binding binding, Furnishing furnishing, Model.Expectation expectation) implements Rule.OnReturn {
    @Override
    public RuleId id() {
        return new RuleId(FindingKind.WRONG_RESULT, expectation.subject());
    }

    @Override
    public Expr broken(Judgement state) {
        return state.of(expectation.holds()).not();
    }

    @Override
    public Account explain(Replayed run) {
        ImmutableList<Model.Expectation> failed =
                binding.contract().model().unmet(expectation.subject(), run::onReturn);
        Discrepancies values = Discrepancies.NONE;
        MutableList<String> parts = Lists.mutable.empty();
        MutableList<Storage> storage = Lists.mutable.empty();
        for (Model.Expectation each : failed) {
            if (each.expected().isPresent()) {
                Model.Expected expected = each.expected().get();
                Field field = expected.field();
                long wanted = run.onReturn(expected.wanted());
                long got = run.onReturn(expected.actual());
                values = values.with(field.name(), wanted, got);
                Optional<PlacedField> placed = binding.placedFields()
                        .detectOptional(other -> other.field().equals(field));
                placed.ifPresent(found -> storage.addAllIterable(wrongBytes(found, wanted, got)));
                parts.add("expected " + field.name()
                        + placed.map(ExpectedResult::register).orElse("") + " = " + wanted + ", got " + got);
            } else {
                Set<Variable> used = Walk.variables(List.of(each.holds()));
                ImmutableList<PlacedField> mentioned =
                        binding.placedFields().select(placed -> used.contains(placed.exit()));
                ImmutableList<NamedValue> got =
                        mentioned.collect(placed -> new NamedValue(placed.name(), run.onReturn(placed.exit())));
                values = new Discrepancies(values.expected(), values.actual().newWithAll(got));
                mentioned.flatCollect(furnishing::storage, storage);
                parts.add("`" + each.text() + "` does not hold"
                        + (got.isEmpty() ? "" : " with " + Discrepancies.few(got.collect(NamedValue::text), ", ")));
            }
        }
        Set<Variable> used = Walk.variables(failed.collect(Model.Expectation::holds));
        ImmutableList<Variable> exits = binding.contract().fields().collect(Field::exit);
        return new Account(Discrepancies.few(parts, "; "), run.atCause(storage, exits.select(used::contains)), values);
    }

    private ImmutableList<Storage> wrongBytes(PlacedField placed, long wanted, long got) {
        long wrong = placed.encode(Expr.of(wanted)).min()
                ^ placed.encode(Expr.of(got)).min();
        return furnishing
                .storage(placed)
                .selectWithIndex((part, i) -> placed.field().type() == Scalar.BOOL || (wrong >> (8 * i) & 0xFF) != 0);
    }

    private static String register(PlacedField placed) {
        String name = placed.clause().text().replaceFirst("^in\\s+", "");
        boolean whole = placed.field().ownClause().isPresent()
                || placed.declaration().fields().size() == 1;
        boolean capitals = placed.place() instanceof Place.Registers
                && placed.clause().bits().isEmpty();
        return placed.inMemory() || !whole ? "" : " (" + (capitals ? name.toUpperCase(Locale.ROOT) : name) + ")";
    }
}
