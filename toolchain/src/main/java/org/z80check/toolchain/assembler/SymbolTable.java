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
import org.z80check.emulator.text.Suggestions;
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
    private record Guess(Value value, double result) {}

    private final MutableList<Section> sections;
    private final Budget budget;
    private final boolean ignoreCase;
    private final MutableMap<String, Definitions.Definition> byKey = Maps.mutable.empty();
    private final MutableList<String> inOrder = Lists.mutable.empty();
    private final MutableMap<String, Definitions.Definition> fallbacks = Maps.mutable.withInitialCapacity(0);
    private final MutableSet<String> numbers = Sets.mutable.empty();
    private final Set<Expr.Name> used = new LinkedHashSet<>();
    private final MutableList<Guess> guesses = Lists.mutable.empty();

    SymbolTable(MutableList<Section> sections, Budget budget, boolean ignoreCase) {
        this.sections = sections;
        this.budget = budget;
        this.ignoreCase = ignoreCase;
    }

    String folded(String key) {
        return Definitions.folded(key, ignoreCase);
    }

    void define(String key, Value value, boolean label, Snippet name) {
        budget.spend(Limits.SYMBOLS, 1, name.location());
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
        Snippet source = value.source();
        if (outcome instanceof Outcome.Known known) {
            keep(value);
            guesses.add(new Guess(value, known.value()));
            return known.value();
        }
        if (outcome instanceof Outcome.Missing missing) {
            String name = SymbolKeys.shown(missing.name());
            throw source.error(
                    "`" + name + "` needs a value here, but nothing before this line defines it",
                    (Suggestions.didYouMean(name, inOrder.select(SymbolKeys::isPlain))
                                    + " Define it earlier, or as a constant in the contract.")
                            .strip());
        }
        throw source.error(
                source.quoted() + " needs a value here, but rests on an address that the source does not fix",
                "Give the code an origin, or check the built image with --symbols.");
    }

    boolean isKnown(Value value) {
        return evaluate(value, this::likely) instanceof Outcome.Known;
    }

    /** Ends the source. {@code external} are names that it declares but need not use. */
    Definitions finish(Iterable<String> external) {
        for (String key : fallbacks.keysView().toSortedList()) {
            if (byKey.putIfAbsent(key, fallbacks.get(key)) == null) {
                inOrder.add(key);
            }
        }
        for (Guess guess : guesses) {
            if (!evaluate(guess.value(), this::likely).equals(new Outcome.Known(guess.result()))) {
                throw guess.value().source().unsupported("a size or condition that a later line changes");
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

    private Value simplified(Value value) {
        Outcome outcome = settled(value);
        if (value.settled().isPresent()) {
            return value;
        }
        if (outcome instanceof Outcome.Known known) {
            return Value.of(known.value(), value.source());
        }
        if (outcome instanceof Outcome.Relative relative) {
            return Value.of(new Expr.Address(relative.section(), relative.offset()), value.source());
        }
        keep(value);
        return value;
    }

    private Optional<Value> likely(Expr.Name name) {
        return name.keys()
                .detectOptional(this::isDefined)
                .map(key -> byKey.getIfAbsentValue(folded(key), fallbacks.get(folded(key)))
                        .value());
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
