package org.z80check.toolchain.assembler;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;
import org.eclipse.collections.api.set.MutableSet;
import org.z80check.base.InputException;
import org.z80check.emulator.isa.Cpu;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.dialect.Grammar;
import org.z80check.toolchain.instruction.ArgumentReader;
import org.z80check.toolchain.link.AsmOutcome;
import org.z80check.toolchain.link.SymbolKeys;
import org.z80check.toolchain.syntax.AsmExpr;
import org.z80check.toolchain.syntax.AsmValue;
import org.z80check.toolchain.syntax.Literals;
import org.z80check.toolchain.syntax.Names;
import org.z80check.toolchain.syntax.Snippet;

/** Defines labels, constants and variables, and says what a name means at the current line. */
final class Namespace implements Names {
    /** The start of a name that {@link #frozen} has made. */
    static final String FROZEN = "__frozen";

    private static final Pattern SIGNS = Pattern.compile("\\++|-+");
    private static final Pattern SIZE_SUFFIX = Pattern.compile("(?<=\\w)\\.[bwBW]$");
    private static final Pattern DIGITS = Pattern.compile("\\d+");

    private final Cpu cpu;
    private final Grammar grammar;
    private final SymbolTable symbols;
    private final Scopes scopes;
    private final Output output;
    private final MutableObjectIntMap<String> anonymousCounts = ObjectIntMaps.mutable.empty();
    private final MutableMap<String, AsmValue> variables = Maps.mutable.empty();
    private final MutableSet<String> mentioned = Sets.mutable.empty();
    private final MutableSet<String> offered = Sets.mutable.empty();
    private final MutableMap<String, String> texts = Maps.mutable.empty();
    private final IdentityHashMap<AsmValue, String> versions = new IdentityHashMap<>();
    private final MutableSet<String> changing = Sets.mutable.empty();
    private final MutableMap<String, Function<ImmutableList<AsmExpr>, AsmExpr>> functions = Maps.mutable.empty();
    private final MutableSet<String> referenced = Sets.mutable.empty();
    private final Lookahead lookahead;
    private final MutableMap<String, ImmutableList<String>> arrays = Maps.mutable.empty();
    private final Literals literals = new Literals();
    private final Doubts doubts;
    private final int source;
    private int frozenCount;
    private Predicate<String> isMacro = unused -> false;

    /** {@code source} is the number of the source among those that are linked. */
    Namespace(Cpu cpu, Grammar grammar, SymbolTable symbols, Scopes scopes, Output output, int source) {
        this.cpu = cpu;
        this.grammar = grammar;
        this.symbols = symbols;
        this.scopes = scopes;
        this.output = output;
        this.source = source;
        this.doubts = new Doubts(symbols::folded);
        this.lookahead = new Lookahead(symbols, source);
    }

    Doubts doubts() {
        return doubts;
    }

    /** For a dialect whose macros share their names with all else. */
    void countAsDefined(Predicate<String> macros) {
        isMacro = macros;
    }

    void label(Snippet name) {
        output.markLabel();
        if (grammar.all(Feature.NAMES_PAGES) && !isAnonymous(name.text())) {
            lookahead.notePage(scopes.keys(checked(name)).get(0), output.page());
        }
        label(name, AsmValue.of(output.here(), name));
    }

    void label(Snippet name, AsmValue address) {
        String text = name.text();
        if (isAnonymous(text)) {
            String family = scopes.family(text);
            symbols.define(SymbolKeys.hidden(family, anonymousCounts.addToValue(family, 1) - 1), address, true, name);
            return;
        }
        ImmutableList<String> keys = scopes.keys(checked(name));
        scopes.enterLabel(text);
        symbols.define(keys.get(0), address, true, name);
        // Where it is not known whether the label is local, one that is defined once can be used from anywhere.
        if (keys.size() > 1
                && (text.startsWith(".") || text.startsWith("@"))
                && keys.getLast().equals(text)) {
            offerOnce(text, address);
            if (text.startsWith(".") && grammar.any(Feature.DOT_MARKS_LABEL)) {
                offerOnce(text.substring(1), address);
            }
        }
    }

    /** An address that is not the parent of later labels, such as a field of a record. */
    void member(Snippet name, AsmValue address) {
        symbols.define(scopes.keys(checked(name)).get(0), address, true, name);
    }

    /** A constant that is not the parent of later labels, such as a field's offset. */
    void offset(Snippet name, AsmValue value) {
        symbols.define(scopes.constantKey(checked(name)), value, false, name);
    }

    void constant(Snippet name, AsmValue value) {
        offset(name, value);
        if (grammar.all(Feature.CONSTANTS_ARE_PARENTS)) {
            scopes.enterLabel(name.text());
        }
    }

    /** A use gets the value at its line, or the last one if it comes before the first assignment. */
    void variable(Snippet name, AsmValue value) {
        String key = scopes.constantKey(checked(name));
        if (symbols.find(key).isPresent()) {
            constant(name, value);
            return;
        }
        AsmValue current = symbols.simplified(value);
        texts.remove(symbols.folded(key));
        doubts.settle(key);
        if (variables.put(symbols.folded(key), current) == null) {
            symbols.count(name);
        } else {
            changing.add(symbols.folded(key));
        }
        symbols.offer(key, current, false);
        if (grammar.all(Feature.CONSTANTS_ARE_PARENTS)) {
            scopes.enterLabel(name.text());
        }
    }

    /** Marks a variable as one that a macro may well change. */
    void expectChanges(Snippet name) {
        changing.add(symbols.folded(scopes.constantKey(name.text())));
    }

    /** A line that was set aside may have defined it, perhaps as {@code text}. */
    void spoil(Snippet name, boolean text, InputException cause) {
        AsmValue failed = AsmValue.of(new AsmExpr.Failed(cause), name);
        if (isAnonymous(name.text())) {
            label(name, failed);
            return;
        } else if (!name.isName() || name.text().matches("[.$]")) {
            return;
        }
        String key = scopes.constantKey(name.text());
        if (symbols.find(key).isEmpty()) {
            variables.computeIfPresent(symbols.folded(key), (unused, before) -> failed);
            symbols.offer(key, failed, false);
            doubts.mention(name.text(), cause);
            if (removeText(name.text()) || text) {
                doubts.spoilText(name.text(), cause);
            }
        }
    }

    /** Spoils the variables that have been seen to change, or are likely to, and those that are {@code given} to a macro. */
    void spoilVariables(ImmutableList<Snippet> given, InputException cause) {
        boolean allChange = !grammar.all(Feature.EQUALS_MAKES_VARIABLES);
        given.select(unused -> allChange).each(this::expectChanges);
        for (String key : changing.select(variables::containsKey)) {
            AsmValue failed = AsmValue.of(
                    new AsmExpr.Failed(cause),
                    requireNonNull(variables.get(key)).source());
            variables.put(key, failed);
            symbols.offer(key, failed, false);
        }
    }

    /** Spoils every variable, and every name for text, that has such a name. */
    void spoilAll(Pattern names, Snippet source, InputException cause) {
        Lists.mutable
                .withAll(variables.keySet())
                .withAll(texts.keySet())
                .select(name -> names.matcher(name).matches())
                .each(name -> spoil(source.withText(name), false, cause));
    }

    /** Takes a name's definition away, and gives what puts it back. */
    Runnable shadow(Snippet name) {
        Optional<String> text = text(name.text());
        Optional<AsmValue> value = Optional.ofNullable(variables.get(symbols.folded(name.text())));
        Runnable clear = () -> {
            removeText(name.text());
            doubts.settle(name.text());
            variables.remove(symbols.folded(name.text()));
            symbols.withdraw(name.text());
        };
        clear.run();
        return () -> {
            clear.run();
            text.ifPresent(before -> defineText(name, before));
            value.ifPresent(before -> variable(name, before));
        };
    }

    /** A variable's value as a source would write it, if that is a number. */
    Optional<String> numeral(String name) {
        return Optional.ofNullable(variables.get(symbols.folded(name)))
                .flatMap(AsmValue::settled)
                .filter(AsmExpr.Literal.class::isInstance)
                .map(number -> numeral(((AsmExpr.Literal) number).value()));
    }

    /** If a name is a variable's, one that keeps the value which it has now. */
    Optional<String> frozen(Snippet name) {
        return Optional.ofNullable(variables.get(symbols.folded(name.text()))).map(value -> {
            String copy = FROZEN + frozenCount++;
            variable(name.withText(copy), value);
            return copy;
        });
    }

    static String numeral(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }

    void defineFunction(Snippet name, Function<ImmutableList<AsmExpr>, AsmExpr> function) {
        symbols.count(name);
        functions.put(checked(name), function);
    }

    void export(String name) {
        symbols.export(scopes.keys(name).get(0));
    }

    boolean isLabel(String name) {
        return scopes.keys(name).anySatisfy(symbols::isLabel);
    }

    void undefine(Snippet name) {
        String key = scopes.constantKey(checked(name));
        if (symbols.find(key).isPresent()) {
            throw name.unsupported("removing the label " + name.quoted());
        }
        variables.remove(symbols.folded(key));
        symbols.withdraw(key);
    }

    /** A name that stands for text also counts as defined. */
    void defineText(Snippet name, String text) {
        arrays.remove(symbols.folded(name.text()));
        if (texts.put(symbols.folded(checked(name)), text) == null) {
            symbols.count(name);
        }
        doubts.settle(name.text());
    }

    /** By itself, the name of an array stays as it is. */
    void defineArray(Snippet name, ImmutableList<String> items) {
        defineText(name, name.text());
        arrays.put(symbols.folded(name.text()), items);
    }

    Optional<ImmutableList<String>> array(String name) {
        return arrays.isEmpty() ? Optional.empty() : usedText(name).map(unused -> arrays.get(symbols.folded(name)));
    }

    boolean removeText(String name) {
        return texts.remove(symbols.folded(name)) != null;
    }

    boolean hasTexts() {
        return texts.notEmpty() || doubts.hasTexts();
    }

    @Override
    public Optional<String> text(String name) {
        String text = texts.get(symbols.folded(name));
        return text != null || !grammar.all(Feature.INTERPOLATES) ? Optional.ofNullable(text) : scopes.scopeText(name);
    }

    /** As {@link #text}, for a line that uses the name. */
    Optional<String> usedText(String name) {
        doubts.onText(name).ifPresent(cause -> {
            throw cause;
        });
        return text(name);
    }

    @Override
    public Literals literals() {
        return literals;
    }

    @Override
    public Optional<AsmExpr> call(String function, ImmutableList<AsmExpr> arguments) {
        return Optional.ofNullable(functions.get(function)).map(body -> body.apply(arguments));
    }

    @Override
    public double number(AsmValue value) {
        return symbols.required(value);
    }

    @Override
    public boolean isKnown(AsmValue value) {
        AsmOutcome outcome = symbols.settled(value);
        if (outcome instanceof AsmOutcome.Failed failed) {
            throw failed.cause();
        }
        return outcome instanceof AsmOutcome.Known;
    }

    @Override
    public AsmExpr stored() {
        return output.section().here();
    }

    @Override
    public AsmExpr page(Snippet name) {
        if (name.isEmpty()) {
            return Lookahead.page(output.page(), name);
        }
        ImmutableList<String> keys = scopes.keys(checked(name));
        reference(name.text());
        return lookahead.page(keys, name);
    }

    @Override
    public AsmExpr section(String name, boolean start) {
        return key(SymbolKeys.ofSection(name, start));
    }

    @Override
    public AsmExpr region(Snippet name, boolean start) {
        return NamedSections.extent(name, start);
    }

    private AsmExpr key(String key) {
        return new AsmExpr.Name(Lists.immutable.of(key), source);
    }

    @Override
    public boolean testDefined(Snippet name) {
        return testDefined(name, false);
    }

    /** A {@code guard} is a name that only keeps a file from being read twice. */
    boolean testDefined(Snippet name, boolean guard) {
        String text = name.text();
        boolean certain = text(text).isPresent()
                || isMacro.test(text)
                || (!text.isEmpty() && scopes.keys(text).anySatisfy(symbols::isSurelyDefined));
        doubts.onDefinition(text, guard).filter(unused -> !certain).ifPresent(cause -> {
            throw cause;
        });
        return certain || isDefined(text) || doubts.onText(text).isPresent();
    }

    /** Whether any line, before or after this, uses a label. No name stands for the last label. */
    boolean isUsed(Snippet name) {
        String label =
                name.isEmpty() ? scopes.parent() : scopes.keys(checked(name)).get(0);
        return lookahead.ask("used " + label, name, () -> referenced.contains(label), () -> doubts.onUse(label));
    }

    /** Whether any line, before or after this, defines a name. */
    boolean existsAnywhere(Snippet name) {
        ImmutableList<String> keys = scopes.keys(checked(name));
        return testDefined(name)
                || lookahead.ask(
                        "exists " + keys.get(0),
                        name,
                        () -> keys.anySatisfy(symbols::isSurelyDefined),
                        () -> doubts.onDefinition(name.text(), false));
    }

    /** Answers the questions about later lines, once every line has been read. */
    void answerQuestions() {
        lookahead.answerAll(output);
    }

    boolean isMentioned(String name) {
        return mentioned.contains(symbols.folded(name));
    }

    @Override
    public AsmExpr reference(String name) {
        mentioned.add(symbols.folded(name));
        if ((name.equalsIgnoreCase("_f") || name.equalsIgnoreCase("_b")) && grammar.all(Feature.UNDERSCORE_LOCALS)) {
            return anonymous("__", name.equalsIgnoreCase("_f") ? 1 : -1);
        }
        String bare =
                grammar.all(Feature.SIZE_SUFFIXES) ? SIZE_SUFFIX.matcher(name).replaceFirst("") : name;
        ImmutableList<String> keys = scopes.keys(bare);
        if (grammar.any(Feature.STATEMENT_PREFIXES)) {
            referenced.add(keys.detectIfNone(symbols::isDefined, keys::getLast));
            referenced.add(keys.get(0));
        }
        AsmValue nearest = variables.get(symbols.folded(keys.get(0)));
        if (nearest != null && nearest.settled().isPresent()) {
            return nearest.settled().get();
        }
        return new AsmExpr.Name(keys.collect(this::versioned), source);
    }

    @Override
    public AsmExpr anonymous(String written, int distance) {
        String family = scopes.family(written);
        return key(SymbolKeys.hidden(family, anonymousCounts.get(family) + (distance > 0 ? distance - 1 : distance)));
    }

    @Override
    public AsmExpr position() {
        return output.here();
    }

    @Override
    public AsmExpr here() {
        return output.statementStart();
    }

    @Override
    public boolean isDefined(String name) {
        return !name.isEmpty() && (text(name).isPresent() || scopes.keys(name).anySatisfy(symbols::isDefined));
    }

    @Override
    public boolean isNumber(AsmExpr expr) {
        return symbols.isNumber(expr);
    }

    @Override
    public AsmExpr expectLabel(AsmExpr expr, Snippet jump) {
        return key(symbols.expectLabel(expr, jump));
    }

    @Override
    public boolean isRegister(String name) {
        return ArgumentReader.isRegister(cpu, name)
                && !isDefined(name)
                && !ArgumentReader.isMixedCase(name, grammar, this);
    }

    /** A variable's value at this line gets a key of its own. */
    private String versioned(String key) {
        AsmValue current = variables.get(symbols.folded(key));
        return current == null
                ? key
                : versions.computeIfAbsent(current, value -> {
                    String version = SymbolKeys.hidden(key, versions.size());
                    symbols.define(version, value, false, value.source());
                    return version;
                });
    }

    private void offerOnce(String key, AsmValue address) {
        if (offered.add(key)) {
            symbols.offer(key, address, true);
        } else {
            symbols.withdraw(key);
        }
    }

    private boolean isAnonymous(String name) {
        return name.equals(":")
                || SIGNS.matcher(name).matches()
                || (name.equals("__") && grammar.all(Feature.UNDERSCORE_LOCALS))
                || (name.equals("_") && grammar.any(Feature.UNDERSCORE_LABELS))
                || (grammar.any(Feature.NUMBER_LABELS) && DIGITS.matcher(name).matches());
    }

    static String checked(Snippet name) {

        if (name.is(".") || name.is("$")) {
            throw name.unsupported("giving the current address a value");
        }
        if (!name.isName()) {
            throw name.error(name.isEmpty() ? "expected a name" : name.quoted() + " is not a name");
        }
        return name.text();
    }
}
