package org.z80check.api.internal.compare;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.eclipse.collections.api.set.MutableSet;
import org.z80check.api.internal.Settings;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.fuzz.Pace;
import org.z80check.fuzz.Sampler;
import org.z80check.proof.Summary;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.binding.ExternalModel;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Field;
import org.z80check.spec.contract.Model;
import org.z80check.spec.contract.Scalar;

/** A routine that serves as the model for others. Their fields are matched to its own by name. */
final class Reference {
    private final String name;
    private final Binding binding;
    private final Optional<Summary> summary;

    Reference(String name, Binding binding, Settings settings) {
        this.name = name;
        this.binding = binding;
        summary = Summary.of(binding, settings.threads(), settings.stop());
    }

    /** The fields that hold results: outputs, and inputs whose value on return the model speaks of. */
    static ImmutableList<Field> results(Contract contract) {
        return contract.outputs()
                .newWithAll(
                        contract.inputs().select(field -> mentioned(contract).contains(field.exit())));
    }

    static boolean lacksModel(Contract contract) {
        return contract.outputs().anySatisfy(field -> !mentioned(contract).contains(field.exit()));
    }

    /** Whether two contracts speak of the same inputs and results, wherever those live. */
    static boolean alike(Contract one, Contract other) {
        Function<Contract, MutableSet<String>> inputs = contract -> contract.inputs()
                .collect(field -> field.name() + field.entry().range())
                .toSet();
        return inputs.apply(one).equals(inputs.apply(other))
                && results(one)
                        .collect(Field::name)
                        .toSet()
                        .equals(results(other).collect(Field::name).toSet());
    }

    /** The variant, expected to give this routine's results wherever this routine returns. {@code kept} are further expectations. */
    Binding model(Binding variant, ImmutableList<Model.Expectation> kept) {
        Contract contract = variant.contract();
        Contract own = binding.contract();
        ImmutableMap<String, Field> inputs = contract.inputs().groupByUniqueKey(Field::name);
        ImmutableMap<String, Field> ownResults = results(own).groupByUniqueKey(Field::name);
        Substitution renamed = new Substitution();
        own.inputs()
                .each(field -> renamed.replace(
                        field.entry(), requireNonNull(inputs.get(field.name())).entry()));
        MutableList<Model.Requirement> requirements =
                contract.model().requirements().toList();
        MutableList<Expr> sameTables = Lists.mutable.empty();
        own.inputs()
                .each(field -> Optional.ofNullable(binding.usual().fixed().get(field.entry()))
                        .filter(value -> !variant.usual()
                                .fixed()
                                .containsKey(
                                        requireNonNull(inputs.get(field.name())).entry()))
                        .ifPresent(value ->
                                sameTables.add(renamed.apply(field.entry()).eq(value))));
        if (sameTables.notEmpty()) {
            requirements.add(
                    new Model.Requirement(Expr.all(sameTables), "the table values of " + name, contract.location()));
        }
        Optional<RunReference> run =
                summary.isPresent() ? Optional.empty() : Optional.of(new RunReference(binding, contract));
        Summary known = summary.orElseGet(() -> run.orElseThrow().summary());
        Expr defined = renamed.apply(binding.usual().admits().and(known.returns()));
        ImmutableList<Model.Expectation> expectations = results(contract).collect(field -> {
            Field theirs = requireNonNull(ownResults.get(field.name()));
            Expr wanted = meaning(theirs, renamed.apply(known.exits().getOrDefault(theirs.exit(), Expr.ZERO)));
            Expr actual = meaning(field, field.exit());
            Expr holds = defined.and(matters(contract, field)).not().or(wanted.eq(actual));
            return new Model.Expectation(
                    subject(field),
                    holds,
                    Optional.of(new Model.Expected(field, wanted, actual)),
                    "the same as " + name,
                    contract.location());
        });
        Model model = contract.model();
        return new Binding(
                contract.withModel(
                        new Model(
                                requirements.toImmutable(),
                                kept.newWithAll(expectations),
                                model.faults(),
                                model.boundaries(),
                                model.drawings()),
                        run.map(RunReference::slotCount).orElse(contract.slotCount())),
                variant.program(),
                run.map(ExternalModel.class::cast));
    }

    /** Settings for a check against it, whose cases are not stored. If it has to be run, it sets the pace. */
    Settings settings(Settings given) {
        boolean paced = summary.isEmpty() && given.cases().isEmpty();
        return paced
                ? given.withoutCorpus()
                        .withCases(
                                Pace.of(new Sampler(binding, Optional::empty)).defaultCases())
                : given.withoutCorpus();
    }

    private static Set<Variable> mentioned(Contract contract) {
        return Walk.variables(contract.model().expectations().collect(Model.Expectation::holds));
    }

    private static Expr meaning(Field field, Expr stored) {
        return field.type() == Scalar.BOOL ? stored.isTrue() : stored;
    }

    /** An {@code expect} that both 0 and 1 would meet does not apply, and the output may then hold anything. */
    private static Expr matters(Contract contract, Field field) {
        ImmutableList<Model.Expectation> about = contract.model()
                .expectations()
                .select(each -> Walk.variables(List.of(each.holds())).contains(field.exit()));
        if (about.isEmpty()
                || about.anySatisfy(each -> each.expected()
                        .filter(value -> value.field().equals(field))
                        .isEmpty())) {
            return Expr.ONE;
        }
        Expr all = Expr.all(about.collect(Model.Expectation::holds).castToList());
        Expr other = Expr.of(field.exit().max());
        return new Substitution()
                .replace(field.exit(), Expr.ZERO)
                .apply(all)
                .and(new Substitution().replace(field.exit(), other).apply(all))
                .not();
    }

    private static String subject(Field field) {
        return field.name().split("[.\\[]", 2)[0];
    }
}
