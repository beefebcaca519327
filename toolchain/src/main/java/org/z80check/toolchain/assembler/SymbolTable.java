package org.z80check.toolchain.assembler;

import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.set.MutableSet;
import org.z80check.emulator.text.InputException;
import org.z80check.emulator.text.Suggestions;
import org.z80check.toolchain.dialect.Grammar;
import org.z80check.toolchain.link.Definitions;
import org.z80check.toolchain.link.Environment;
import org.z80check.toolchain.link.Evaluator;
import org.z80check.toolchain.link.Outcome;
import org.z80check.toolchain.link.Section;
import org.z80check.toolchain.link.SymbolKeys;
import org.z80check.toolchain.syntax.Budget;
import org.z80check.toolchain.syntax.Expr;
import org.z80check.toolchain.syntax.Limits;
import org.z80check.toolchain.syntax.Snippet;
import org.z80check.toolchain.syntax.Value;

/** The names that a source has defined so far, by key, and the values that still wait for others. */
final class SymbolTable {

    private final MutableList<Section> sections;
    private final Budget budget;
    private final boolean ignoreCase;
    private final MutableMap<String, Definitions.Definition> byKey = Maps.mutable.empty();
    private final MutableList<String> inOrder = Lists.mutable.empty();
    private final MutableMap<String, Definitions.Definition> fallbacks = Maps.mutable.withInitialCapacity(0);
    private final MutableSet<String> numbers = Sets.mutable.empty();
    private final Set<Expr.Name> used = new LinkedHashSet<>();
    private final MutableList<Value> expectedLabels = Lists.mutable.empty();
    private final Guesses guesses;

    SymbolTable(MutableList<Section> sections, Budget budget, boolean ignoreCase, Guesses guesses) {
        this.guesses = guesses;
        this.sections = sections;
        this.budget = budget;
        this.ignoreCase = ignoreCase;
    }

    String folded(String key) {
        return Definitions.folded(key, ignoreCase);
    }

    void count(Snippet name) {
        budget.spend(Limits.SYMBOLS, 1, name.location());
    }

    void define(String key, Value value, boolean label, Snippet name) {
        count(name);
        Value kept = simplified(value);
        Definitions.Definition earlier = byKey.putIfAbsent(folded(key), new Definitions.Definition(kept, label));
        if (earlier == null) {
            inOrder.add(key);
            if (value.readings().allSatisfy(reading -> isNumber(reading.expr()))) {
                numbers.add(folded(key));
            }
        } else if (label || !earlier.value().readings().equals(kept.readings())) {
            throw name.error(
                    name.quoted() + " is already defined, at "
                            + earlier.value().source().location(),
                    "Rename one of them. If the name should be local, name the file's assembler with --dialect.");
        }
    }

    /** Gives a key a value that holds only if nothing defines it by the end of the source. */
    void offer(String key, Value value, boolean label) {
        fallbacks.put(folded(key), new Definitions.Definition(value, label));
    }

    void withdraw(String key) {
        fallbacks.remove(folded(key));
    }

    Optional<Value> find(String key) {
        return Optional.ofNullable(byKey.get(folded(key))).map(Definitions.Definition::value);
    }

    boolean isDefined(String key) {
        return byKey.containsKey(folded(key)) || fallbacks.containsKey(folded(key));
    }

    /** Whether the expression rests on no label, and on no name that is still to come. */
    boolean isNumber(Expr expr) {
        MutableList<Expr> parts = Lists.mutable.empty();
        expr.walk(parts::add);
        return parts.noneSatisfy(part -> part instanceof Expr.Address
                || (part instanceof Expr.Name name
                        && name.keys().collect(this::folded).noneSatisfy(numbers::contains)));
    }

    void expectLabel(Expr expr, Snippet source) {
        expectedLabels.add(Value.of(expr, source));
    }

    /** Notes the names in a value that is left to the linker. */
    void keep(Value value) {
        value.readings()
                .forEach(reading -> reading.expr().walk(part -> {
                    budget.spend(Limits.DEFERRED_TERMS, 1, value.source().location());
                    if (part instanceof Expr.Name name) {
                        used.add(name);
                    }
                }));
    }

    /** What is known of a value that no later line can change. */
    Outcome settled(Value value) {
        return evaluate(value, name -> find(name.keys().get(0)));
    }

    /** A value that the assembler needs at once, such as a size or a condition. */
    double required(Value value) {
        if (settled(value) instanceof Outcome.Known known) {
            return known.value();
        }
        Outcome outcome = evaluate(value, this::likely);
        if (outcome instanceof Outcome.Relative || outcome instanceof Outcome.Unplaced) {
            throw lacking(value, outcome);
        }
        keep(value);
        return outcome instanceof Outcome.Known known
                ? guesses.likely(value, known.value())
                : guesses.blind(value, () -> lacking(value, outcome));
    }

    private InputException lacking(Value value, Outcome outcome) {
        Snippet source = value.source();
        if (outcome instanceof Outcome.Missing missing) {
            String name = SymbolKeys.shown(missing.name());
            String near = Suggestions.didYouMean(name, inOrder.select(SymbolKeys::isPlain));
            return source.error(
                    "`" + name + "` needs a value here, but has none yet",
                    (near + " Define it before this line, or as a constant in the contract.").strip());
        }
        return source.error(
                source.quoted() + " needs a value here, but rests on an address that the source does not fix",
                "Give the code's address with --origin, or check the built image with --symbols.");
    }

    /** Whether every value that was needed early has turned out as guessed. */
    boolean guessedRight() {
        return guesses.check(value -> {
            Outcome outcome = evaluate(value, this::likely);
            if (outcome instanceof Outcome.Known known) {
                return known.value();
            }
            throw lacking(value, outcome);
        });
    }

    /** Ends the source. {@code external} are names that it declares but need not use. */
    Definitions finish(Iterable<String> external) {
        for (Value target : expectedLabels) {
            MutableList<Expr> parts = Lists.mutable.empty();
            target.readings().get(0).expr().walk(parts::add);
            if (parts.noneSatisfy(this::mayBeLabel)) {
                throw Grammar.ambiguity(
                        target.source().location(),
                        "wla takes the constant " + target.source().quoted()
                                + " as the distance to jump, and others as the target");
            }
        }
        for (String key : fallbacks.keysView().toSortedList()) {
            if (byKey.putIfAbsent(key, fallbacks.get(key)) == null) {
                inOrder.add(key);
            }
        }

        MutableSet<String> undefined = Sets.mutable.withAll(external).reject(this::isDefined);
        for (Expr.Name name : used) {
            if (likely(name).isEmpty() && SymbolKeys.isPlain(name.keys().getLast())) {
                undefined.add(name.keys().getLast());
            }
        }
        return new Definitions(byKey.toImmutable(), inOrder.toImmutable(), undefined.toImmutable(), ignoreCase);
    }

    /** The values that a contract gives have no line, and stand for addresses elsewhere. */
    private boolean mayBeLabel(Expr part) {
        return part instanceof Expr.Address
                || (part instanceof Expr.Name name
                        && nearest(name)
                                .filter(found -> !found.label()
                                        && found.value().source().location().line() > 0)
                                .isEmpty());
    }

    /** A number or an address, if no later line can change the value. */
    Value simplified(Value value) {
        if (value.settled().isPresent()) {
            return value;
        }
        Outcome outcome = settled(value);
        if (outcome instanceof Outcome.Known known) {
            return Value.of(known.value(), value.source());
        }
        if (outcome instanceof Outcome.Relative relative) {
            return Value.of(new Expr.Address(relative.section(), relative.offset()), value.source());
        }
        keep(value);
        return value;
    }

    private Optional<Definitions.Definition> nearest(Expr.Name name) {
        return name.keys()
                .detectOptional(this::isDefined)
                .map(this::folded)
                .map(key -> byKey.containsKey(key) ? byKey.get(key) : fallbacks.get(key));
    }

    private Optional<Value> likely(Expr.Name name) {
        return nearest(name).map(Definitions.Definition::value);
    }

    private Outcome evaluate(Value value, Function<Expr.Name, Optional<Value>> definitions) {
        Evaluator evaluator = new Evaluator(new Environment() {
            @Override
            public Optional<Value> definition(Expr.Name name) {
                return definitions.apply(name);
            }

            @Override
            public OptionalInt address(int section) {
                return sections.get(section).home().address();
            }

            @Override
            public OptionalInt bank(int section) {
                return sections.get(section).home().bank();
            }
        });
        Outcome outcome = evaluator.evaluate(value);
        budget.spend(Limits.EVALUATION, evaluator.steps(), value.source().location());
        return outcome;
    }
}
