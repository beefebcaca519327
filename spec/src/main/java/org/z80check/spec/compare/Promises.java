package org.z80check.spec.compare;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.binding.PlacedField;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Environment;
import org.z80check.spec.contract.Field;
import org.z80check.spec.contract.Model;
import org.z80check.spec.contract.Place;
import org.z80check.spec.contract.Role;

/** What a contract lets a caller rely on, once the routine has returned. */
public final class Promises {
    private final Binding binding;
    private final Contract contract;

    /** For each exit variable that the model speaks of, the conditions under which it does. */
    private final Map<Variable, MutableList<Expr>> claimed = new HashMap<>();

    public Promises(Binding binding) {
        this.binding = binding;
        contract = binding.contract();
        Set<Variable> exits = contract.fields().collect(Field::exit).toSet();
        BiConsumer<Expr, Expr> claim = (when, about) -> Walk.variables(List.of(about)).stream()
                .filter(exits::contains)
                .forEach(exit -> claimed.computeIfAbsent(exit, unused -> Lists.mutable.empty())
                        .add(when));
        for (Model.Claim each : contract.model().expectations().flatCollect(Model.Expectation::claims)) {
            claim.accept(each.when(), each.about());
            claim.accept(Expr.ONE, each.when());
        }
    }

    public Binding binding() {
        return binding;
    }

    Contract contract() {
        return contract;
    }

    /** The outputs, and any other fields whose values on return the model speaks of. */
    public ImmutableList<Field> results() {
        return contract.outputs()
                .newWithAll(contract.fields().select(field -> claimed.containsKey(field.exit())))
                .distinct();
    }

    public boolean lacksModel() {
        return contract.outputs().anySatisfy(field -> !claimed.containsKey(field.exit()));
    }

    /** Whether two contracts speak of the same inputs and results, wherever those live. */
    public boolean isLike(Promises other) {
        Set<String> theirs = other.results().collect(Field::name).toSet();
        return inputs().equals(other.inputs())
                && theirs.equals(results().collect(Field::name).toSet());
    }

    /** Whether any two routines that keep these contracts must give the same results. */
    public boolean fixesSameResultsAs(Promises other) {
        return fixesResults() && other.fixesResults() && expectations().equals(other.expectations());
    }

    /**
     * With no model, {@code clobbers} is how a contract lets a routine update memory in place, so such inputs may be
     * results too. Arguments on the stack, and memory that is also scratch, are not.
     */
    ImmutableList<Field> updatedInPlace() {

        return !lacksModel()
                ? Lists.immutable.empty()
                : binding.placedFields()
                        .select(placed -> placed.role() == Role.INPUT
                                && placed.field().clobbered()
                                && !claimed.containsKey(placed.exit()))
                        .select(placed -> placed.inMemory() && !(placed.place() instanceof Place.Stack))
                        .reject(binding.usual()::isAlsoScratch)
                        .collect(PlacedField::field);
    }

    /** When a result counts. Where a {@code when} is false, it may hold anything. */
    Expr matters(Field result) {
        return Expr.any(
                claimed.getOrDefault(result.exit(), Lists.mutable.of(Expr.ONE)).distinct());
    }

    /** A stub that gives no result stands for code that is called for what it does, such as printing. */
    boolean hasEffects() {
        Environment environment = contract.environment();
        return environment.ports().notEmpty()
                || environment.stubs().anySatisfy(stub -> stub.results().isEmpty());
    }

    /** Its results, and those of some inputs that it has in memory. */
    ImmutableList<Field> resultsWith(Set<String> inputs) {
        return results()
                .newWithAll(binding.placedFields()
                        .select(placed -> placed.inMemory() && inputs.contains(placed.name()))
                        .collect(PlacedField::field))
                .distinct();
    }

    private Set<String> inputs() {
        return contract.inputs()
                .collect(field -> field.name() + field.entry().range())
                .toSet();
    }

    private ImmutableList<Expr> expectations() {
        return contract.model()
                .expectations()
                .collect(each -> binding.problem().usual().knowns().specialise(each.holds()));
    }

    /** Each result is a function of the inputs alone. A set-up routine fills the model's tables in its own way. */
    private boolean fixesResults() {
        ImmutableList<Model.Expectation> all = contract.model().expectations();
        return !lacksModel()
                && !hasEffects()
                && contract.convention().setup().isEmpty()
                && all.allSatisfy(each -> each.expected().isPresent())
                && Collections.disjoint(
                        claimed.keySet(),
                        Walk.variables(all.flatCollect(each -> each.claims()
                                .collect(Model.Claim::when)
                                .newWith(each.expected().orElseThrow().wanted()))));
    }
}
