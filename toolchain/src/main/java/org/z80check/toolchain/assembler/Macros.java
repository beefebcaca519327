package org.z80check.toolchain.assembler;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.primitive.IntStacks;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;
import org.eclipse.collections.api.stack.primitive.MutableIntStack;
import org.z80check.toolchain.dialect.Directive;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.dialect.Grammar;
import org.z80check.toolchain.syntax.AsmLimits;
import org.z80check.toolchain.syntax.AsmValue;
import org.z80check.toolchain.syntax.Snippet;

/** Defines macros and repeats, and feeds their bodies back into the input. */
final class Macros {
    private record Macro(
            ImmutableList<String> parameters, ImmutableList<Snippet> body, Optional<Snippet> unsupported) {}

    private static final Pattern SIMPLE = Pattern.compile("[$%#]?[\\w.@]*|[(\\[]\\w+[-+]?[)\\]]");

    private final Assembly assembly;
    private final Input input;
    private final Function<Snippet, AsmStatement> reader;
    private final MutableMap<String, Macro> byName = Maps.mutable.empty();
    private final MutableObjectIntMap<String> calls = ObjectIntMaps.mutable.empty();
    private final MutableIntStack serials = IntStacks.mutable.empty();
    private int lastSerial;

    Macros(Assembly assembly, Input input, Function<Snippet, AsmStatement> reader) {
        this.assembly = assembly;
        this.input = input;
        this.reader = reader;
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
            return input.call().map(call -> Integer.toString(call.serial()));
        }
        return serials.isEmpty() ? Optional.empty() : Optional.of("_u" + serials.peek());
    }

    void define(AsmStatement statement) {
        if (input.call().isPresent()) {
            throw statement.unsupported("a macro that defines a macro");
        }
        boolean nameFirst = !statement.label().isEmpty();
        Snippet operands = statement.operands().withFirstUnquoted();
        Snippet name = nameFirst ? statement.label() : operands.word();
        Snippet list = nameFirst ? operands : operands.afterWord().without(",");
        boolean keywords = assembly.grammar().any(Feature.COUNTS_MACRO_CALLS);
        if (keywords && (list.word().is("isolated") || list.word().is("childlabels"))) {
            // A library's macro does no harm until it is called.
            body(statement);
            byName.put(
                    assembly.symbols().folded(name.text()),
                    new Macro(Lists.immutable.empty(), Lists.immutable.empty(), Optional.of(list.word())));
            return;
        }
        boolean marked = keywords && list.word().is("args");
        define(name, marked ? list.afterWord() : list.inside('(').orElse(list), body(statement));
    }

    void define(Snippet name, Snippet parameters, ImmutableList<Snippet> body) {
        ImmutableList<String> names =
                Lists.immutable.of(parameters.text().split("[\\s,]+", -1)).reject(String::isEmpty);
        if (!name.isName()
                || !names.allSatisfy(parameter -> name.withText(parameter).isName() && !parameter.startsWith("?"))) {
            throw name.unsupported(
                    "a macro with the name and parameters `" + (name.text() + " " + parameters.text()).strip() + "`");
        }
        assembly.budget().spend(AsmLimits.SYMBOLS, 1, name.location());
        byName.put(
                assembly.symbols().folded(name.text()),
                new Macro(names.collect(assembly.symbols()::folded), body, Optional.empty()));
    }

    void call(AsmStatement statement) {
        String name = assembly.symbols().folded(statement.word().text());
        Macro macro = requireNonNull(byName.get(name));
        if (macro.unsupported().isPresent()) {
            throw statement.unsupported(
                    "macros that are " + macro.unsupported().get().quoted());
        }
        MutableList<String> arguments = arguments(statement).collect(this::passed, Lists.mutable.empty());
        MutableMap<String, String> named = Maps.mutable.empty();
        if (assembly.grammar().all(Feature.ARGUMENTS_BY_VALUE)) {
            input.call().ifPresent(caller -> caller.named().forEachKeyValue(named::put));
        }
        macro.parameters()
                .forEachWithIndex((parameter, i) -> named.put(parameter, i < arguments.size() ? arguments.get(i) : ""));
        enter(true, statement);
        MacroCall call = new MacroCall(
                named.toImmutable(), arguments, calls.addToValue(name, 1) - 1, () -> leave(true, statement));
        input.push(call, macro.body(), statement.location());
    }

    void shift(AsmStatement statement) {
        MacroCall call = input.call().orElseThrow(() -> statement.misuse("is outside any macro"));
        if (call.named().notEmpty()) {
            throw statement.unsupported("shifting named arguments");
        }
        int count = statement.operands().isEmpty()
                ? 1
                : assembly.number(statement.operands(), 0, call.arguments().size(), "a shift");
        call.arguments().subList(0, Math.min(count, call.arguments().size())).clear();
    }

    void repeat(AsmStatement statement) {
        Loop loop = Loop.read(statement, assembly);
        ImmutableList<Snippet> body = body(statement);
        LongConsumer setIndex = round -> loop.index()
                .ifPresent(name -> assembly.names().variable(name, AsmValue.of((double) loop.at(round), name)));
        if (loop.count() > 0) {
            LongConsumer begin = round -> {
                assembly.budget().spend(AsmLimits.STATEMENTS, 1, statement.location());
                enter(false, statement);
                setIndex.accept(round);
            };

            // RGBDS leaves the index at the value that ended the loop, so it gets a round with no lines.
            if (statement.is(Directive.FOR)) {
                Repetition after = new Repetition(1, unused -> {}, () -> setIndex.accept(loop.count()));
                input.push(after, Lists.immutable.empty(), statement.location());
            }
            begin.accept(0);
            input.push(new Repetition(loop.count(), begin, () -> leave(false, statement)), body, statement.location());
        } else if (statement.is(Directive.FOR)) {
            setIndex.accept(0);
        }
    }

    private void enter(boolean call, AsmStatement statement) {
        serials.push(++lastSerial);
        assembly.scopes().enterFrame(call, statement.word());
    }

    private void leave(boolean call, AsmStatement statement) {
        serials.pop();
        assembly.scopes().leaveFrame(call, statement.word());
    }

    private ImmutableList<Snippet> body(AsmStatement opening) {
        MutableList<Snippet> body = Lists.mutable.empty();
        int depth = 1;
        while (true) {
            Snippet line = input.nextOfBlock(opening);
            AsmStatement statement = reader.apply(line);
            depth += statement.directive().filter(Directive::opensBody).isPresent() ? 1 : 0;
            if (statement.is(Directive.END_BODY) && --depth == 0) {
                String label = statement.label().text();
                return (label.isEmpty() ? body : body.with(line.withText(label + ":"))).toImmutable();
            }
            body.add(line);
        }
    }

    private ImmutableList<Snippet> arguments(AsmStatement statement) {
        Snippet list = statement.operands();
        boolean adjacent =
                statement.body().text().startsWith("(", statement.word().text().length());
        if (adjacent && assembly.grammar().any(Feature.CALLS_IN_PARENTHESES)) {
            list = list.inside('(').orElse(list);
        }
        ImmutableList<Snippet> items = assembly.values().items(list);
        if (assembly.grammar().any(Feature.GROUPS_ARGUMENTS) && items.anySatisfy(item -> item.startsWith("<"))) {
            throw list.unsupported("macro arguments in `<` and `>`");
        }
        return items;
    }

    /** The text that an argument is replaced by. */
    private String passed(Snippet argument) {
        Grammar grammar = assembly.grammar();
        if (!grammar.any(Feature.ARGUMENTS_BY_VALUE)
                || argument.isString()
                || !assembly.values().isReadable(argument)) {
            return argument.text();
        }
        boolean simple = SIMPLE.matcher(argument.text()).matches();
        if (simple
                ? !grammar.all(Feature.ARGUMENTS_BY_VALUE)
                : !assembly.decide(Feature.ARGUMENTS_BY_VALUE, argument, "passed as its value", "as text")) {
            return argument.text();
        }
        AsmValue value = assembly.values().read(argument);
        if (value.readings().allSatisfy(reading -> assembly.names().isNumber(reading.expr()))) {
            return BigDecimal.valueOf(assembly.symbols().required(value))
                    .stripTrailingZeros()
                    .toPlainString();
        }
        return simple ? argument.text() : "+(" + argument.text() + ")";
    }
}
