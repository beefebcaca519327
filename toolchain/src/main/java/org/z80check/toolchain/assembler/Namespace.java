package org.z80check.toolchain.assembler;

import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;
import org.eclipse.collections.api.set.MutableSet;
import org.z80check.emulator.isa.Cpu;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.dialect.Grammar;
import org.z80check.toolchain.instruction.ArgumentReader;
import org.z80check.toolchain.link.SymbolKeys;
import org.z80check.toolchain.syntax.AsmExpr;
import org.z80check.toolchain.syntax.AsmValue;
import org.z80check.toolchain.syntax.Names;
import org.z80check.toolchain.syntax.Snippet;

/** Defines labels, constants and variables, and says what a name means at the current line. */
final class Namespace implements Names {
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
    private boolean remapped;

    Namespace(Cpu cpu, Grammar grammar, SymbolTable symbols, Scopes scopes, Output output) {
        this.cpu = cpu;
        this.grammar = grammar;
        this.symbols = symbols;
        this.scopes = scopes;
        this.output = output;
    }

    void label(Snippet name) {
        label(name, AsmValue.of(output.here(), name));
    }

    void label(Snippet name, AsmValue address) {
        String text = name.text();
        if (isAnonymous(text)) {
            int number = anonymousCounts.addToValue(text, 1) - 1;
            symbols.define(SymbolKeys.hidden(text, number), address, true, name);
            return;
        }
        ImmutableList<String> keys = scopes.keys(checked(name));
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
        scopes.enterLabel(text);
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
        if (variables.put(symbols.folded(key), current) == null) {
            symbols.count(name);
        }
        symbols.offer(key, current, false);
        if (grammar.all(Feature.CONSTANTS_ARE_PARENTS)) {
            scopes.enterLabel(name.text());
        }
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
        symbols.count(name);
        texts.put(symbols.folded(checked(name)), text);
    }

    boolean removeText(String name) {
        return texts.remove(symbols.folded(name)) != null;
    }

    boolean hasTexts() {
        return texts.notEmpty();
    }

    Optional<String> text(String name) {
        return Optional.ofNullable(texts.get(symbols.folded(name)));
    }

    void remapCharacters() {
        remapped = true;
    }

    @Override
    public byte[] bytes(Snippet string, byte[] ascii) {
        if (remapped) {
            throw string.unsupported("strings and characters after a character map");
        }
        return ascii;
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
        AsmValue nearest = variables.get(symbols.folded(keys.get(0)));
        if (nearest != null && nearest.settled().isPresent()) {
            return nearest.settled().get();
        }
        return new AsmExpr.Name(keys.collect(this::versioned));
    }

    @Override
    public AsmExpr anonymous(String family, int distance) {
        int number = anonymousCounts.get(family) + (distance > 0 ? distance - 1 : distance);
        return new AsmExpr.Name(Lists.immutable.of(SymbolKeys.hidden(family, number)));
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
    public void expectLabel(AsmExpr expr, Snippet source) {
        symbols.expectLabel(expr, source);
    }

    @Override
    public boolean isRegister(String name) {
        return ArgumentReader.isRegister(cpu, name) && !isDefined(name);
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
