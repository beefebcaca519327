package org.z80check.toolchain.dialect;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.set.MutableSet;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.emulator.isa.Cpu;

/**
 * The dialects that a source may be written in. It takes what any of them takes, and refuses what they would assemble
 * differently. With one candidate, it is that dialect.
 */
public final class Grammar {
    private final ImmutableList<Dialect> candidates;
    private final ImmutableList<Dialect> others;
    private final Set<Feature> inAny = EnumSet.noneOf(Feature.class);
    private final Set<Feature> inAll = EnumSet.allOf(Feature.class);
    private final MutableMap<String, Directive> directives = Maps.mutable.empty();
    private final MutableSet<String> disputedDirectives = Sets.mutable.empty();

    /** Unless it is {@code certain}, a value that no candidate can read is tried in the other dialects. */
    public Grammar(ImmutableList<Dialect> candidates, boolean certain) {
        this.candidates = candidates;
        this.others = certain ? Lists.immutable.empty() : Dialect.COMMON.newWithoutAll(candidates);
        for (Dialect dialect : candidates) {
            Arrays.stream(Feature.values()).filter(dialect::has).forEach(inAny::add);
            inAll.removeIf(feature -> !dialect.has(feature));
            dialect.directives().forEachKeyValue(this::learn);
        }
    }

    private void learn(String word, Directive directive) {
        Directive known = directives.putIfAbsent(word, directive);
        if (known == null || known == directive) {
            return;
        }
        Set<Directive> both = EnumSet.of(known, directive);
        // These pairs differ only in source that one of them refuses, or that shows its dialect by other means.
        if (both.equals(EnumSet.of(Directive.CONSTANT, Directive.VARIABLE))) {
            directives.put(word, Directive.VARIABLE);
        } else if (both.equals(EnumSet.of(Directive.CONSTANT, Directive.DEFINE_VALUE))) {
            directives.put(word, Directive.CONSTANT);
        } else if (both.equals(EnumSet.of(Directive.ORIGIN, Directive.BANK_ORIGIN))) {
            directives.put(word, Directive.ORIGIN);
        } else if (both.equals(EnumSet.of(Directive.END, Directive.IGNORED))) {
            directives.put(word, Directive.IGNORED);
        } else {
            disputedDirectives.add(word);
        }
    }

    public ImmutableList<Dialect> candidates() {
        return candidates;
    }

    public ImmutableList<Dialect> others() {
        return others;
    }

    /** Names with their text, if the dialect is known. */
    public ImmutableMap<String, String> predefined(Cpu cpu) {
        return candidates.size() == 1 ? candidates.get(0).predefined(cpu) : Maps.immutable.empty();
    }

    /** The names that a candidate may define with a value that is not known. */
    public ImmutableList<String> unknowable(Cpu cpu) {
        return candidates
                .flatCollect(Dialect::unknowable)
                .newWithAll(
                        candidates.size() == 1
                                ? List.of()
                                : candidates
                                        .flatCollect(dialect ->
                                                dialect.predefined(cpu).keysView())
                                        .castToList());
    }

    public boolean any(Feature feature) {
        return inAny.contains(feature);
    }

    public boolean all(Feature feature) {
        return inAll.contains(feature);
    }

    /** Whether the feature holds. If the candidates differ, {@code text} is refused with both of its meanings. */
    public boolean decide(Feature feature, Location location, String text, String with, String without) {
        if (any(feature) && !all(feature)) {
            throw ambiguity(
                    location,
                    "`" + text + "` is " + with + " in " + names(candidates.select(d -> d.has(feature))) + ", but "
                            + without + " in " + names(candidates.reject(d -> d.has(feature))));
        }
        return all(feature);
    }

    /** The meaning of a lower-case word. Where candidates differ it is one of them: see {@link #requireAgreed}. */
    public Optional<Directive> directive(String word) {
        return Optional.ofNullable(directives.get(word));
    }

    public void requireAgreed(String word, Location location) {
        if (disputedDirectives.contains(word)) {
            throw ambiguity(location, "`" + word + "` does not mean the same in " + names(owners(word, candidates)))
                    .fatal();
        }
    }

    public Iterable<String> directiveNames() {
        return directives.keysView();
    }

    /** Advice for a word that only other dialects know as a directive, or "". */
    public String adviceOnForeign(String word) {
        ImmutableList<Dialect> owners = owners(word, Dialect.ALL);
        return owners.isEmpty()
                ? ""
                : "It is a directive in " + names(owners) + ", but the file was read as " + this
                        + ". Name its assembler with --dialect.";
    }

    private static ImmutableList<Dialect> owners(String word, ImmutableList<Dialect> dialects) {
        return dialects.select(dialect -> dialect.directives().containsKey(word));
    }

    public static InputException ambiguity(Location location, String problem) {
        return location.error(problem, "Name the file's assembler with --dialect " + Dialect.ALL.makeString("|") + ".")
                .limitation();
    }

    private static String names(ImmutableList<Dialect> dialects) {
        return dialects.size() == 1
                ? dialects.makeString()
                : dialects.take(dialects.size() - 1).makeString(", ") + " and " + dialects.getLast();
    }

    @Override
    public String toString() {
        return candidates.makeString(" or ");
    }
}
