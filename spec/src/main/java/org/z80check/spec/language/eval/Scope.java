package org.z80check.spec.language.eval;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntSupplier;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.jspecify.annotations.Nullable;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.base.Suggestions;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Range;
import org.z80check.emulator.ir.Variable;
import org.z80check.spec.contract.Environment;
import org.z80check.spec.contract.Machinery;
import org.z80check.spec.contract.Place;
import org.z80check.spec.language.syntax.RegisterNames;
import org.z80check.spec.language.syntax.Statement;
import org.z80check.spec.language.syntax.Term;
import org.z80check.spec.language.syntax.Token;

/** The names at the top level of a contract. Each may be used above its definition. */
public final class Scope {
    private final Map<String, Definition> definitions = new LinkedHashMap<>();
    private final Map<String, Location> locations = new HashMap<>();

    private final Map<String, Environment.NamedConstant> borrowed = new LinkedHashMap<>();
    private final Lender lender;
    private final Map<String, Machinery.LabelValue> labels = new LinkedHashMap<>();
    private @Nullable IntSupplier slots;

    Scope(Lender lender) {
        this.lender = lender;
        definitions.put("true", new Definition.KnownValue(new Value.Numeric(Expr.ONE)));
        definitions.put("false", new Definition.KnownValue(new Value.Numeric(Expr.ZERO)));
    }

    public static InputException duplicate(Token name, Location earlier) {
        return name.error("`" + name.text() + "` is already defined at " + earlier, "Use another name.");
    }

    public void define(Token name, Definition definition) {
        Location earlier = locations.put(name.text(), name.location());
        if (earlier != null) {
            throw duplicate(name, earlier);
        }
        if (definitions.put(name.text(), definition) != null) {
            throw name.error("`" + name.text() + "` is a built-in value", "Use another name.");
        }
    }

    /** Several options may have a value of the same name. */
    public void defineChoice(Token name) {
        Definition choice = new Definition.KnownValue(new Value.Choice(name.text(), List.of()));
        if (!choice.equals(definitions.get(name.text()))) {
            define(name, choice);
        }
    }

    public void complete(String name, Definition.Stored variable) {
        definitions.put(name, variable);
    }

    /** The program's constants that have been looked up. */
    public ImmutableList<Environment.NamedConstant> borrowed() {
        return Lists.immutable.withAll(borrowed.values());
    }

    /** Until it is called, only constants are being worked out. */
    public void takeSlotsFrom(IntSupplier source) {
        slots = source;
    }

    /** The labels whose banks and addresses have been asked for. */
    public ImmutableList<Machinery.LabelValue> labels() {
        return Lists.immutable.withAll(labels.values());
    }

    /** Whether a term is a name, perhaps with dots, that only the program can have. */
    boolean isLabel(Term term, Collection<String> locals) {
        return term instanceof Term.FieldAccess path
                ? dotted(path, locals).isPresent()
                : term instanceof Term.Name name
                        && !locals.contains(name.name())
                        && !definitions.containsKey(name.name())
                        && !isReserved(name.name());
    }

    Expr ofLabel(Term.Invocation call) {
        if (slots == null) {
            throw call.error(
                    "`" + call.text() + "` depends on how the program is linked, but a constant is needed here");
        }
        IntSupplier source = slots;
        Term label = call.arguments().get(0);
        return labels.computeIfAbsent(
                        call.function() + "(" + label.text() + ")",
                        name -> new Machinery.LabelValue(
                                new Place.Label(label.text(), 0, label.location()),
                                call.function().equals("bank"),
                                Variable.inSlot(name, source.getAsInt(), 0, 0xFFFF)))
                .variable();
    }

    /** A path such as {@code Actor.x} is one name, unless it starts with a name that the contract or a local has. */
    Optional<Term.Name> dotted(Term.FieldAccess path, Collection<String> locals) {
        String rest = "";
        Term part = path;
        for (; part instanceof Term.FieldAccess member; part = member.record()) {
            rest = "." + member.field().text() + rest;
        }
        return part instanceof Term.Name first
                        && !locals.contains(first.name())
                        && !definitions.containsKey(first.name())
                        && !isReserved(first.name())
                ? Optional.of(new Term.Name(first.name() + rest, path.extent()))
                : Optional.empty();
    }

    private static boolean isReserved(String name) {
        return RegisterNames.isRegister(name) || name.equals("flag");
    }

    boolean isVariable(String name) {
        return definitions.get(name) instanceof Definition.Stored;
    }

    Definition lookUp(Term.Name name, Collection<String> locals) {
        Definition definition = definitions.get(name.name());
        if (definition != null) {
            return definition;
        }
        OptionalLong value = isReserved(name.name()) ? OptionalLong.empty() : lender.value(name.name());
        if (value.isPresent()) {
            if (value.getAsLong() < -Range.LIMIT || value.getAsLong() > Range.LIMIT) {
                throw name.error("the program's `" + name.name() + "` needs more than 62 bits");
            }
            borrowed.putIfAbsent(
                    name.name(), new Environment.NamedConstant(name.name(), value.getAsLong(), name.location()));
            return new Definition.KnownValue(new Value.Numeric(Expr.of(value.getAsLong())));
        }
        List<String> names = new ArrayList<>(locals);
        names.addAll(definitions.keySet());
        if (isReserved(name.name())) {
            throw unknown(name, name.name(), "To speak of a register or flag, declare an input or output in it.");
        }
        String near =
                Suggestions.didYouMean(name.name(), Lists.mutable.withAll(names).withAll(lender.names()));
        // In `playr.x`, the slip may be in a variable's name.
        String first = StringUtils.substringBefore(name.name(), '.');
        String nearFirst = Suggestions.didYouMean(first, names);
        throw near.isEmpty() && !nearFirst.isEmpty()
                ? unknown(name, first, nearFirst)
                : unknown(name, name.name(), near.isEmpty() ? lender.advice() : near);
    }

    private static InputException unknown(Term.Name at, String name, String advice) {
        return at.error("unknown name `" + name + "`", advice);
    }

    /** The contract's own function of that name, which hides a built-in one. */
    Optional<Statement.DefineFunction> function(String name) {
        return definitions.get(name) instanceof Definition.Fn fn ? Optional.of(fn.written()) : Optional.empty();
    }

    InputException unknownFunction(Term.Invocation call) {
        List<String> names = new ArrayList<>(Builtins.NAMES);
        definitions.keySet().stream().filter(name -> function(name).isPresent()).forEach(names::add);
        return call.error("unknown function `" + call.function() + "`", Suggestions.didYouMean(call.function(), names));
    }
}
