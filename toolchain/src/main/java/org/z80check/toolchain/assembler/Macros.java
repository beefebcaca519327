package org.z80check.toolchain.assembler;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.primitive.IntStacks;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;
import org.eclipse.collections.api.stack.primitive.MutableIntStack;
import org.z80check.base.InputException;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.dialect.Grammar;
import org.z80check.toolchain.syntax.AsmLimits;
import org.z80check.toolchain.syntax.AsmValue;
import org.z80check.toolchain.syntax.Snippet;

/** Defines macros, and feeds their bodies back into the input. */
final class Macros {
    private static final int FIRST_MADE_UP_LABEL = 10_000;

    private record Macro(
            ImmutableList<Snippet> parameters,
            ImmutableList<Snippet> body,
            Scopes.Kind kind,
            Optional<Snippet> unsupported) {}

    private final Assembly assembly;
    private final Input input;
    private final Bodies bodies;
    private final Conditions conditions;
    private final MutableMap<String, Macro> byName = Maps.mutable.empty();
    private final MutableObjectIntMap<String> calls = ObjectIntMaps.mutable.empty();
    private final MutableIntStack counts = IntStacks.mutable.empty();
    /** The lines of every definition that a name has had, or may have had. */
    private final MutableMap<String, MutableList<Snippet>> possibleLines = Maps.mutable.empty();

    private final MutableMap<String, InputException> uncounted = Maps.mutable.empty();
    private int madeUpLabel = FIRST_MADE_UP_LABEL;

    Macros(Assembly assembly, Input input, Bodies bodies, Conditions conditions) {
        this.assembly = assembly;
        this.input = input;
        this.bodies = bodies;
        this.conditions = conditions;
    }

    boolean has(String name) {
        return byName.containsKey(assembly.symbols().folded(name));
    }

    boolean remove(String name) {
        return byName.remove(assembly.symbols().folded(name)) != null;
    }

    /** What {@code \@} stands for here. */
    Optional<String> serial() {
        if (assembly.grammar().all(Feature.COUNTS_MACRO_CALLS)) {
            return counts.isEmpty() ? Optional.empty() : Optional.of(Integer.toString(counts.peek()));
        }
        return bodies.serial();
    }

    /** For a use of {@code \@} as a number, rather than to make a name unique. */
    void requireCounted(MacroCall call) {
        InputException cause = uncounted.get(call.name());
        if (cause != null) {
            throw cause;
        }
    }

    /** Notes a call that was set aside, and gives the lines that it may stand for. */
    ListIterable<Snippet> mayCall(Snippet name, InputException cause) {
        uncounted.putIfAbsent(assembly.symbols().folded(name.text()), cause);
        return possibleLines(name);
    }

    /** Reads to the end of a definition, whether or not it is to be carried out. */
    ImmutableList<Snippet> readBody(AsmStatement definition) {
        ImmutableList<Snippet> body = bodies.read(definition);
        possibleLines(nameIn(definition)).addAllIterable(body);
        return body;
    }

    private MutableList<Snippet> possibleLines(Snippet name) {
        return possibleLines.getIfAbsentPut(assembly.symbols().folded(name.text()), Lists.mutable::empty);
    }

    private static Snippet nameIn(AsmStatement definition) {
        return definition.label().isEmpty()
                ? definition.operands().withFirstUnquoted().word()
                : definition.label();
    }

    void define(AsmStatement statement) {
        ImmutableList<Snippet> body = readBody(statement);
        // RGBDS can only do so from a string, whose arguments are its own.
        if (input.call().isPresent() && !assembly.grammar().all(Feature.INTERPOLATES)) {
            throw statement.unsupported("a macro that defines a macro");
        }
        Snippet operands = statement.operands().withFirstUnquoted();
        Snippet name = nameIn(statement);
        Snippet list = statement.label().isEmpty() ? operands.afterWord().without(",") : operands;
        Scopes.Kind kind = Scopes.Kind.CALL;
        Optional<Snippet> unsupported = Optional.empty();
        while (assembly.grammar().any(Feature.COUNTS_MACRO_CALLS)
                && Set.of("isolated", "childlabels", "args")
                        .contains(list.word().lower())) {
            kind = list.word().is("isolated") ? Scopes.Kind.ISOLATED : kind;
            // A library's macro does no harm until it is called.
            unsupported = list.word().is("childlabels") ? Optional.of(list.word()) : unsupported;
            list = list.afterWord();
        }
        put(name, new Macro(parameters(name, list.inside('(').orElse(list)), body, kind, unsupported));
    }

    void define(Snippet name, Snippet parameters, ImmutableList<Snippet> body) {
        possibleLines(name).addAllIterable(body);
        put(name, new Macro(parameters(name, parameters), body, Scopes.Kind.CALL, Optional.empty()));
    }

    void call(AsmStatement statement) {
        Grammar grammar = assembly.grammar();
        String name = assembly.symbols().folded(statement.word().text());
        Macro macro = requireNonNull(byName.get(name));
        if (macro.unsupported().isPresent()) {
            throw statement.unsupported(
                    "macros that are " + macro.unsupported().get().quoted());
        }
        boolean definitions = grammar.all(Feature.ARGUMENTS_ARE_DEFINITIONS);
        MutableList<Runnable> restore = Lists.mutable.empty();
        ImmutableList<String> arguments;
        try {
            arguments = new MacroArguments(assembly).of(statement, (argument, i) -> {
                if (definitions && isLostByLinker(macro, argument, i + 1)) {
                    throw statement.unsupported("a sum with a label as argument " + (i + 1)
                            + ", which the macro uses alone more than once; wlalink fills in only the last");
                }
                if (definitions && i < macro.parameters().size()) {
                    restore.add(assembly.names().shadow(macro.parameters().get(i)));
                    bind(macro.parameters().get(i), argument);
                }
            });
        } catch (InputException e) {
            restore.reverseForEach(Runnable::run);
            throw e;
        }
        ImmutableMap<String, String> named = definitions ? Maps.immutable.empty() : named(macro, arguments);
        counts.push(calls.addToValue(name, 1) - 1);
        bodies.enter(macro.kind(), statement, macro.body());

        MacroCall call = new MacroCall(name, named, arguments, conditions.depth(), () -> {
            counts.pop();
            bodies.leave(true, statement);
            restore.reverseForEach(Runnable::run);
        });
        input.push(call, macro.body(), statement.location());
    }

    /** WLA-DX keeps one record of a sum that waits for the linker, and each operand that is just that argument takes it over. */
    private static boolean isLostByLinker(Macro macro, String argument, int number) {
        if (!argument.startsWith("+(") && !argument.startsWith(Namespace.FROZEN)) {
            return false;
        }
        Pattern alone = Pattern.compile("(?:^\\S+\\s|,)\\s*\\(?\\s*\\\\" + number + "\\s*\\)?\\s*(?=,|$)");
        return macro.body()
                        .sumOfLong(line -> alone.matcher(line.text()).results().count())
                > 1;
    }

    void shift(AsmStatement statement) {
        MacroCall call = input.call().orElseThrow(() -> statement.misuse("is outside any macro"));
        if (call.named().notEmpty()) {
            throw statement.unsupported("shifting named arguments");
        }
        ImmutableList<Snippet> parameters = Optional.ofNullable(byName.get(call.name()))
                .map(Macro::parameters)
                .orElse(Lists.immutable.empty());
        parameters.take(call.arguments().size()).each(assembly.names()::shadow);
        call.shift(statement.operands().isEmpty() ? 1 : assembly.number(statement.operands()));
        parameters.zip(call.arguments()).each(pair -> bind(pair.getOne(), pair.getTwo()));
    }

    void exit(AsmStatement statement) {
        conditions.closeTo(input.skipRestOf(MacroCall.class)
                .orElseThrow(() -> statement.misuse("is outside any macro"))
                .conditions());
    }

    private ImmutableList<Snippet> parameters(Snippet name, Snippet list) {
        ImmutableList<Snippet> names =
                Lists.immutable.of(StringUtils.split(list.text(), " \t,")).collect(list::withText);
        boolean marks = assembly.grammar().all(Feature.QUESTION_MARKS_PARAMETERS)
                || assembly.grammar().all(Feature.MAKES_UP_LABELS);
        if (!name.isName()
                || !names.allSatisfy(parameter -> parameter.isName() && (marks || !parameter.startsWith("?")))) {
            throw name.unsupported(
                    "a macro with the name and parameters `" + (name.text() + " " + list.text()).strip() + "`");
        }
        return names;
    }

    private void put(Snippet name, Macro macro) {
        assembly.budget().spend(AsmLimits.SYMBOLS, 1, name.location());
        byName.put(assembly.symbols().folded(name.text()), macro);
    }

    private ImmutableMap<String, String> named(Macro macro, ImmutableList<String> arguments) {
        MutableMap<String, String> named = Maps.mutable.empty();
        input.call()
                .filter(unused -> assembly.grammar().any(Feature.SEES_OUTER_ARGUMENTS))
                .ifPresent(caller -> caller.named().forEachKeyValue(named::put));
        for (String outer : assembly.grammar().all(Feature.SEES_OUTER_ARGUMENTS) ? Set.<String>of() : named.keySet()) {
            Pattern word = Pattern.compile("(?<![\\w.])" + Pattern.quote(outer) + "\\b");
            macro.body()
                    .detectOptional(line -> word.matcher(line.text()).find())
                    .filter(unused ->
                            macro.parameters().noneSatisfy(own -> own.text().equals(outer)))
                    .ifPresent(line -> assembly.decide(
                            Feature.SEES_OUTER_ARGUMENTS,
                            line.withText(outer),
                            "an argument of the calling macro",
                            "a name of its own"));
        }
        macro.parameters().forEachWithIndex((parameter, i) -> {
            String given = i < arguments.size() ? arguments.get(i) : "";
            boolean label = parameter.startsWith("?") && assembly.grammar().all(Feature.MAKES_UP_LABELS);
            named.put(
                    assembly.symbols().folded(parameter.from(label ? 1 : 0).text()),
                    label && given.isEmpty() ? madeUpLabel++ + "$" : given);
        });
        return named.toImmutable();
    }

    private void bind(Snippet parameter, String argument) {
        if (NumberUtils.isParsable(argument)) {
            assembly.names().variable(parameter, AsmValue.of(Double.parseDouble(argument), parameter));
        } else {
            assembly.names().defineText(parameter, argument);
        }
    }
}
