package org.z80check.spec.compare;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.eclipse.collections.api.map.MutableMap;
import org.z80check.base.Location;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.isa.Register;
import org.z80check.kernel.problem.ExternalModel;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.problem.Knowns;
import org.z80check.kernel.problem.Requirement;
import org.z80check.kernel.problem.Scalar;
import org.z80check.kernel.result.Finding;
import org.z80check.kernel.run.Counterpart;
import org.z80check.kernel.run.Rig;
import org.z80check.kernel.run.Runner;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.binding.LayoutPlan;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Declaration;
import org.z80check.spec.contract.Environment;
import org.z80check.spec.contract.Field;
import org.z80check.spec.contract.Limits;
import org.z80check.spec.contract.Machinery;
import org.z80check.spec.contract.Model;
import org.z80check.spec.contract.Place;

/** A variant, bound to a contract that expects of it whatever a reference routine does. Fields are matched by name. */
public final class Pairing {
    /** The subjects of the two expectations that are about no field. */
    static final String CONDUCT = "the reference's conduct";

    static final String EFFECTS = "ports and stubs";

    private record Match(String name, Field reference, Field variant) {}

    private final String referenceName;
    private final Promises reference;
    private final Promises variant;
    private final ImmutableMap<String, Relocation.Target> pointers;
    private final ImmutableList<Match> matches;
    private final Map<Variable, Variable> renamed = new HashMap<>();
    private final Binding referenceBinding;
    private final Counterpart counterpart;
    private final Binding binding;

    /** The two must be {@link Promises#isLike alike}. */
    public Pairing(String referenceName, Promises reference, Promises variant) {
        this(referenceName, reference, variant, Maps.immutable.empty());
    }

    private Pairing(
            String referenceName,
            Promises reference,
            Promises variant,
            ImmutableMap<String, Relocation.Target> pointers) {
        this.referenceName = referenceName;
        this.reference = reference;
        this.variant = variant;
        this.pointers = pointers;
        Set<String> inPlace = updatedInPlace().collect(Field::name).toSet();
        ImmutableMap<String, Field> theirs = reference.resultsWith(inPlace).groupByUniqueKey(Field::name);
        matches = variant.resultsWith(inPlace)
                .select(field -> theirs.containsKey(field.name()))
                .collect(field -> new Match(field.name(), requireNonNull(theirs.get(field.name())), field));
        ImmutableMap<String, Variable> byName = variables(variant.contract()).groupByUniqueKey(Variable::name);
        variables(reference.contract())
                .each(own -> Optional.ofNullable(byName.get(own.name())).ifPresent(other -> renamed.put(own, other)));
        ImmutableList<Variable> results =
                matches.collect(match -> match.reference().exit());
        referenceBinding =
                bind(reference, variant, referenceModel(), reference.contract().slotCount(), Optional.empty());
        counterpart = new Counterpart(
                referenceBinding.problem(),
                variant.binding().problem().inputs(),
                variant.contract().slotCount(),
                comparesEffects() ? results.newWith(Register.EFFECTS.variable()) : results,
                this::side);
        binding = bind(variant, reference, variantModel(), counterpart.slotCount(), Optional.of(counterpart));
    }

    public Binding binding() {
        return binding;
    }

    public Binding reference() {
        return referenceBinding;
    }

    String referenceName() {
        return referenceName;
    }

    /** The variables whose values on return are compared. */
    public ImmutableList<String> compared() {
        return matches.collect(match -> subject(match.variant())).distinct();
    }

    /** The results that are taken to point at such a thing. */
    public ImmutableList<String> pointers(Relocation.Target target) {
        return pointers.select((name, each) -> each == target)
                .keysView()
                .toSortedList()
                .toImmutable();
    }

    /** The use of ports and stubs is compared by a checksum, which proves nothing where it is the same. */
    public boolean comparesEffects() {
        return reference.hasEffects() || variant.hasEffects();
    }

    /**
     * Another pairing, if some differences are only in where the two programs have the thing that a result points at.
     * Such a result must then be that pointer in every case, so a number that looks like one by chance still differs.
     */
    public Optional<Pairing> withPointersIn(ListIterable<Finding> findings) {
        ImmutableList<Match> words = matches.select(match ->
                match.reference().type() == Scalar.U16 && match.variant().type() == Scalar.U16);
        MutableMap<String, Relocation.Target> found = pointers.toMap();
        for (Finding finding : findings.select(each -> each.rule().kind() == FindingKind.WRONG_RESULT)) {
            Runner runner = new Rig(binding.problem()).runner();
            runner.run(finding.witness());
            Relocation relocation = relocation(runner.harness());
            ImmutableList<String> differing = binding.contract()
                    .model()
                    .unmet(finding.rule().subject(), runner::onReturn)
                    .flatCollect(each -> each.expected().stream().toList())
                    .collect(expected -> expected.field().name());
            for (Match match : words.select(each -> differing.contains(each.name()))) {
                long wanted =
                        counterpart.runner().slots()[match.reference().exit().slot()];
                long got = runner.slots()[match.variant().exit().slot()];
                Stream.of(Relocation.Target.values())
                        .filter(target -> target.compareTo(targetOf(match)) > 0)
                        .filter(target ->
                                relocation.pointer(Expr.of(wanted), target).is(got))
                        .findFirst()
                        .ifPresent(target -> found.put(match.name(), target));
            }
        }
        return found.equals(pointers)
                ? Optional.empty()
                : Optional.of(new Pairing(referenceName, reference, variant, found.toImmutable()));
    }

    private Counterpart.Side side(Harness variants) {
        Relocation relocation = relocation(variants);
        Harness harness = referenceBinding.problem().harness(variants.layout().key());
        ImmutableList<Assignment> moves = matches.collectWithIndex((match, i) -> {
            Variable slot = counterpart.copies().get(i).slot();
            return new Assignment(slot, relocation.pointer(slot, targetOf(match)));
        });
        return new Counterpart.Side(
                harness,
                relocation::garbageKey,
                moves.reject(move -> move.value().sameAs(move.target())));
    }

    private Relocation relocation(Harness variants) {
        String key = variants.layout().key();
        return new Relocation(referenceBinding, referenceBinding.bound(key), binding, binding.bound(key));
    }

    private Relocation.Target targetOf(Match match) {
        return pointers.getIfAbsentValue(match.name(), Relocation.Target.NOTHING);
    }

    Counterpart counterpart() {
        return counterpart;
    }

    boolean isUpdatedInPlace(String subject) {
        return updatedInPlace().collect(Pairing::subject).contains(subject);
    }

    private ImmutableList<Field> updatedInPlace() {
        return reference.updatedInPlace().newWithAll(variant.updatedInPlace());
    }

    /** It expects nothing, but mentions each result so that a run reads it back. */
    private Model referenceModel() {
        Contract contract = reference.contract();
        ImmutableList<Model.Expectation> mentions = matches.collect(match -> {
            Field field = match.reference();
            Model.Expected same = new Model.Expected(field, field.exit(), field.exit());
            return new Model.Expectation(field.name(), Expr.ONE, Optional.of(same), field.name(), contract.location());
        });
        return new Model(
                contract.model().requirements(),
                mentions,
                Lists.immutable.empty(),
                Lists.immutable.empty(),
                Lists.immutable.empty());
    }

    private Model variantModel() {
        Model own = variant.contract().model();
        MutableList<Model.Expectation> expectations = Lists.mutable.empty();
        matches.forEachWithIndex((match, i) -> {
            Field field = match.variant();
            Expr wanted = meaning(match.reference(), counterpart.copies().get(i).slot());
            Expr actual = meaning(field, field.exit());
            Expr theirs = inVariantsTerms(reference.matters(match.reference())).orElse(Expr.ONE);
            Expr matters = counterpart.returns().and(variant.matters(field).or(theirs));
            Model.Expected expected = new Model.Expected(field, wanted, actual);
            expectations.add(expectation(subject(field), matters.not().or(wanted.eq(actual)), Optional.of(expected)));
        });
        if (comparesEffects()) {
            Expr same = counterpart.copies().getLast().slot().eq(Register.EFFECTS.variable());
            expectations.add(expectation(EFFECTS, counterpart.returns().not().or(same), Optional.empty()));
        }
        expectations.add(expectation(CONDUCT, counterpart.misbehaves().not(), Optional.empty()));
        return new Model(
                requirements(), expectations.toImmutable(), Lists.immutable.empty(), own.boundaries(), own.drawings());
    }

    private Model.Expectation expectation(String subject, Expr holds, Optional<Model.Expected> expected) {
        Location location = variant.contract().location();
        return new Model.Expectation(subject, holds, expected, "the same as " + referenceName, location);
    }

    /** Those of both contracts, and the values of any table that only the reference's program gives. */
    private ImmutableList<Requirement> requirements() {
        Knowns theirs = reference.binding().problem().usual().knowns();
        Knowns own = variant.binding().problem().usual().knowns();
        Contract contract = variant.contract();
        MutableList<Requirement> all = contract.model().requirements().toList();
        for (Requirement each : reference.contract().model().requirements()) {
            Expr holds = inVariantsTerms(theirs.specialise(each.holds())).orElseThrow();
            if (all.noneSatisfy(known -> own.specialise(known.holds()).sameAs(holds))) {
                all.add(new Requirement(holds, each.text(), each.location()));
            }
        }
        MutableList<Expr> sameTables = Lists.mutable.empty();
        counterpart.inputs().each(input -> {
            Variable references = input.own();
            Variable variants = input.slot();
            boolean filled =
                    theirs.settled().containsKey(references) || own.settled().containsKey(variants);
            Expr given = theirs.fixed().get(references);
            if (given != null && !own.fixed().containsKey(variants) && !filled) {
                sameTables.add(variants.eq(given));
            }
        });
        all.add(new Requirement(Expr.all(sameTables), "the table values of " + referenceName, contract.location()));
        return all.reject(each -> each.holds().is(1)).toImmutable();
    }

    private Optional<Expr> inVariantsTerms(Expr references) {
        return Optional.of(references)
                .filter(unused -> renamed.keySet().containsAll(Walk.variables(List.of(references))))
                .map(new Substitution(variable -> requireNonNull(renamed.get(variable)))::apply);
    }

    /** Costs are no difference, so the limits go, but for the room that a deep stack needs. */
    private Binding bind(Promises side, Promises other, Model model, int slotCount, Optional<ExternalModel> external) {
        Binding binding = side.binding();
        Limits limits = binding.contract().limits();
        OptionalInt stack = limits.stack().stream()
                .filter(bytes -> bytes > Limits.DEFAULT_STACK)
                .findFirst();
        Contract contract = binding.contract()
                .withModel(model, slotCount)
                .withLimits(new Limits(limits.cycleBudget(), OptionalLong.empty(), stack, OptionalInt.empty()));
        // The checksum of effects leaves out the stubs with results, so the two may call those in any order.
        ImmutableList<Place.Absolute> stubs = Lists.immutable
                .of(reference, variant)
                .flatCollect(each -> each.contract().environment().stubs())
                .select(stub -> stub.results().notEmpty())
                .collect(Environment.Stub::at);
        return new Binding(
                contract,
                binding.program(),
                external,
                Optional.of(new Binding.Common(layouts(binding, other.binding()), stubs)));
    }

    /** Those that either would try, unless a promise of the other rules them out. */
    private static ImmutableList<LayoutPlan> layouts(Binding own, Binding other) {
        ImmutableList<Environment> both =
                Lists.immutable.of(own, other).collect(each -> each.contract().environment());
        Set<String> theirs = other.plans().collect(LayoutPlan::key).toSet();
        return own.plans()
                .select(layout -> layout.shared().isEmpty() || theirs.contains(layout.key()))
                .newWithAll(other.plans().select(layout -> layout.shared().isEmpty()))
                .distinctBy(LayoutPlan::key)
                .reject(layout -> layout.cut().isPresent() && both.anySatisfy(Environment::onePage))
                .reject(layout -> layout.order() > 0 && both.anySatisfy(Environment::packed));
    }

    private static ImmutableList<Variable> variables(Contract contract) {
        return contract.fields()
                .flatCollect(field -> List.of(field.entry(), field.exit()))
                .newWithAll(contract.declarations().collect(Declaration::address))
                .newWithAll(contract.machinery().labels().collect(Machinery.LabelValue::variable));
    }

    private static Expr meaning(Field field, Expr stored) {
        return field.type() == Scalar.BOOL ? stored.isTrue() : stored;
    }

    private static String subject(Field field) {
        return field.name().split("[.\\[]", 2)[0];
    }
}
