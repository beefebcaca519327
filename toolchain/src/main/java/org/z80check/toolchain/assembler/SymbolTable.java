package org.z80check.toolchain.assembler;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.set.ImmutableSet;
import org.eclipse.collections.api.set.MutableSet;
import org.z80check.base.InputException;
import org.z80check.base.Suggestions;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.dialect.Grammar;
import org.z80check.toolchain.link.AsmEvaluator;
import org.z80check.toolchain.link.AsmOutcome;
import org.z80check.toolchain.link.Definitions;
import org.z80check.toolchain.link.Section;
import org.z80check.toolchain.link.SymbolKeys;
import org.z80check.toolchain.link.Whereabouts;
import org.z80check.toolchain.syntax.AsmBudget;
import org.z80check.toolchain.syntax.AsmExpr;
import org.z80check.toolchain.syntax.AsmLimits;
import org.z80check.toolchain.syntax.AsmValue;
import org.z80check.toolchain.syntax.Snippet;

/** The names that a source has defined so far, by key, and the values that still wait for others. */
final class SymbolTable {

    private final AsmBudget budget;
    private final boolean ignoreCase;
    private final Map<String, Definitions.AsmDefinition> byKey = new LinkedHashMap<>();
    private final MutableList<String> external = Lists.mutable.empty();
    private final MutableMap<String, Definitions.AsmDefinition> fallbacks = Maps.mutable.withInitialCapacity(0);
    private final MutableSet<String> numbers = Sets.mutable.empty();
    private final Set<AsmExpr.Name> used = new LinkedHashSet<>();
    private final Map<String, AsmValue> expectedLabels = new LinkedHashMap<>();
    private final MutableSet<String> exported = Sets.mutable.empty();
    private final AsmGuesses guesses;
    private final Whereabouts places;
    private final boolean onePass;

    SymbolTable(MutableList<Section> sections, AsmBudget budget, Grammar grammar, AsmGuesses guesses) {
        this.guesses = guesses;
        this.places = Whereabouts.soFar(sections);
        this.budget = budget;
        this.ignoreCase = grammar.all(Feature.NAMES_IGNORE_CASE);
        this.onePass = grammar.all(Feature.ONE_PASS);
    }

    String folded(String key) {
        return Definitions.folded(key, ignoreCase);
    }

    void count(Snippet name) {
        budget.spend(AsmLimits.SYMBOLS, 1, name.location());
    }

    void define(String key, AsmValue value, boolean label, Snippet name) {
        count(name);
        AsmValue kept = simplified(value);
        Definitions.AsmDefinition earlier =
                byKey.putIfAbsent(folded(key), new Definitions.AsmDefinition(key, kept, label));
        if (earlier == null) {
            if (value.readings().allSatisfy(reading -> isNumber(reading.expr()))) {
                numbers.add(folded(key));
            }
        } else if (label || !earlier.value().readings().equals(kept.readings())) {
            InputException twice = name.error(
                    name.quoted() + " is already defined, at "
                            + earlier.value().source().location(),
                    "Rename one of them. If the name should be local, name the file's assembler with --dialect.");
            // No use can be sure to get the right one.
            byKey.put(
                    folded(key),
                    new Definitions.AsmDefinition(
                            key,
                            AsmValue.of(
                                    new AsmExpr.Failed(twice), earlier.value().source()),
                            label));
            throw twice;
        }
    }

    /** Gives a key a value that holds only if nothing defines it by the end of the source. */
    void offer(String key, AsmValue value, boolean label) {
        fallbacks.put(folded(key), new Definitions.AsmDefinition(folded(key), value, label));
    }

    void withdraw(String key) {
        fallbacks.remove(folded(key));
    }

    /** Notes a name that the source declares but need not use. */
    void declareExternal(String name) {
        external.add(name);
    }

    void export(String key) {
        exported.add(folded(key));
    }

    boolean isLabel(String key) {
        return nearest(key).filter(Definitions.AsmDefinition::label).isPresent();
    }

    /** The names that values wait for, and that nothing has defined. */
    ImmutableList<String> awaited() {
        return Lists.immutable
                .withAll(used)
                .select(name -> likely(name).isEmpty())
                .collect(name -> name.keys().getLast());
    }

    Optional<AsmValue> find(String key) {
        return Optional.ofNullable(byKey.get(folded(key))).map(Definitions.AsmDefinition::value);
    }

    boolean isDefined(String key) {
        return byKey.containsKey(folded(key)) || fallbacks.containsKey(folded(key));
    }

    /** It is not, if only a line that was set aside would have defined it. */
    boolean isSurelyDefined(String key) {
        return byKey.containsKey(folded(key))
                || nearest(key)
                        .filter(found -> !(found.value().readings().get(0).expr() instanceof AsmExpr.Failed))
                        .isPresent();
    }

    /** Whether the expression rests on no label, and on no name that is still to come. */
    boolean isNumber(AsmExpr expr) {
        return expr.parts()
                .noneSatisfy(part -> part instanceof AsmExpr.SectionOffset
                        || part instanceof AsmExpr.Failed
                        || (part instanceof AsmExpr.Name name
                                && name.keys().collect(this::folded).noneSatisfy(numbers::contains)));
    }

    /** The key of a value that is 0 if one of the expression's names turns out to be a label, and otherwise fails. */
    String expectLabel(AsmExpr expr, Snippet source) {
        String key = SymbolKeys.hidden("jump", expectedLabels.size());
        expectedLabels.put(key, AsmValue.of(expr, source));
        return key;
    }

    /** Notes the names in a value that is left to the linker. */
    void keep(AsmValue value) {
        ImmutableList<AsmExpr> parts =
                value.readings().flatCollect(reading -> reading.expr().parts());
        budget.spend(AsmLimits.DEFERRED_TERMS, parts.size(), value.source().location());
        parts.selectInstancesOf(AsmExpr.Name.class).into(used);
    }

    /** What is known of a value that no later line can change. */
    AsmOutcome settled(AsmValue value) {
        return evaluate(value, this::first, AsmEvaluator::evaluate);
    }

    private Optional<AsmValue> first(AsmExpr.Name name) {
        return find(name.keys().get(0));
    }

    /** A value that the assembler needs at once, such as a size or a condition. */
    double required(AsmValue value) {
        if (settled(value) instanceof AsmOutcome.Known known) {
            return certain(value, known);
        }
        AsmOutcome outcome = evaluate(value, this::likely, AsmEvaluator::evaluate);
        if (outcome instanceof AsmOutcome.Missing && !onePass) {
            keep(value);
            return guesses.blind(value, () -> lacking(value, outcome));
        }
        double likely = certain(value, outcome);
        keep(value);
        return onePass ? likely : guesses.likely(value, likely);
    }

    private double certain(AsmValue value, AsmOutcome outcome) {
        if (outcome instanceof AsmOutcome.Known known && known.doubt().isEmpty()) {
            return known.value();
        }
        throw lacking(value, outcome);
    }

    private InputException lacking(AsmValue value, AsmOutcome outcome) {
        Snippet source = value.source();
        if (outcome instanceof AsmOutcome.Failed failed) {
            return failed.cause();
        } else if (outcome instanceof AsmOutcome.Known known) {
            return known.doubt().orElseThrow();
        }
        if (outcome instanceof AsmOutcome.Missing missing) {
            String name = SymbolKeys.shown(missing.name());
            String near = budget.mayAdvise()
                    ? Suggestions.didYouMean(
                            name,
                            Lists.mutable
                                    .withAll(byKey.values())
                                    .collect(Definitions.AsmDefinition::key)
                                    .select(SymbolKeys::isPlain))
                    : "";
            return source.error(
                    "`" + name + "` needs a value here, but has none yet",
                    (near + " Define it before this line, with --define, or as a constant in the contract.").strip());
        }
        return source.error(
                        source.quoted() + " needs a value here, but rests on an address that the source does not fix",
                        "Give the code's address with --origin, or check the built image with --symbols.")
                .limitation();
    }

    /** Compares each value that was needed early with what it has turned out to be. */
    void checkGuesses() {
        guesses.check(value -> certain(value, evaluate(value, this::likely, AsmEvaluator::evaluate)));
    }

    /** Ends the source. */
    Definitions.SourceNames finish() {
        for (Map.Entry<String, AsmValue> jump : expectedLabels.entrySet()) {
            AsmValue target = jump.getValue();
            boolean label = target.readings().get(0).expr().parts().anySatisfy(this::mayBeLabel);
            AsmExpr outcome = label
                    ? new AsmExpr.Literal(0)
                    : new AsmExpr.Failed(Grammar.ambiguity(
                            target.source().location(),
                            "wla takes the constant " + target.source().quoted()
                                    + " as the distance to jump, and others as the target"));
            offer(jump.getKey(), AsmValue.of(outcome, target.source()), false);
        }
        fallbacks.toSortedListBy(Definitions.AsmDefinition::key).each(last -> byKey.putIfAbsent(last.key(), last));

        ImmutableSet<String> undefined =
                external.reject(this::isDefined).withAll(awaited()).toImmutableSet();
        return new Definitions.SourceNames(Collections.unmodifiableMap(byKey), exported.toImmutable(), undefined);
    }

    /** The values that a contract gives have no line, and stand for addresses elsewhere. */
    private boolean mayBeLabel(AsmExpr part) {
        if (part instanceof AsmExpr.Name name) {
            Definitions.AsmDefinition found = nearest(name).orElse(null);
            return found == null
                    || found.label()
                    || found.value().source().location().line() <= 0;
        }
        return part instanceof AsmExpr.SectionOffset;
    }

    /** A number or an address, if no later line can change the value. */
    AsmValue simplified(AsmValue value) {
        if (value.settled().isPresent()) {
            return value;
        }
        AsmOutcome outcome = evaluate(value, this::first, AsmEvaluator::unplaced);
        if (outcome instanceof AsmOutcome.Known known && known.doubt().isEmpty()) {
            return AsmValue.of(known.value(), value.source());
        }
        if (outcome instanceof AsmOutcome.Failed failed) {
            return AsmValue.of(new AsmExpr.Failed(failed.cause()), value.source());
        }
        if (outcome instanceof AsmOutcome.Relative relative) {
            return AsmValue.of(new AsmExpr.SectionOffset(relative.section(), relative.offset()), value.source());
        }
        keep(value);
        return value;
    }

    private Optional<Definitions.AsmDefinition> nearest(AsmExpr.Name name) {
        return name.keys().detectOptional(this::isDefined).flatMap(this::nearest);
    }

    private Optional<Definitions.AsmDefinition> nearest(String key) {
        return Optional.ofNullable(byKey.getOrDefault(folded(key), fallbacks.get(folded(key))));
    }

    private Optional<AsmValue> likely(AsmExpr.Name name) {
        return nearest(name).map(Definitions.AsmDefinition::value);
    }

    private AsmOutcome evaluate(
            AsmValue value,
            Function<AsmExpr.Name, Optional<AsmValue>> definitions,
            BiFunction<AsmEvaluator, AsmValue, AsmOutcome> how) {
        AsmEvaluator evaluator = new AsmEvaluator(definitions, places);
        AsmOutcome outcome = how.apply(evaluator, value);
        budget.spend(AsmLimits.EVALUATION, evaluator.steps(), value.source().location());
        return outcome;
    }
}
