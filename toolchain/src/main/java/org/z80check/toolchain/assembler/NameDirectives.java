package org.z80check.toolchain.assembler;

import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.Location;
import org.z80check.toolchain.dialect.Directive;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.syntax.AsmExpr;
import org.z80check.toolchain.syntax.AsmLimits;
import org.z80check.toolchain.syntax.AsmValue;
import org.z80check.toolchain.syntax.Snippet;

/** Directives that give names to values and text. */
record NameDirectives(Assembly assembly, Preprocessor preprocessor) {
    /** RGBDS's name for it. WLA-DX's {@code .enumid} counts with it too. */
    static final String COUNTER = "_RS";

    private static final Pattern ODD_COMMA = Pattern.compile("[(\\[{][^)\\]},]*+,|,\\s*+(?:,|$)");
    private static final String STEP = "_RS.step";

    /** The forms that start with the name: {@code name equ value} and the like. */
    void assign(Directive directive, Snippet name, Snippet operator, Snippet operands) {
        switch (directive) {
            case CONSTANT -> constant(name, operands);
            case VARIABLE -> {
                if (assembly.grammar().all(Feature.ARGUMENTS_ARE_DEFINITIONS)) {
                    defineValue(name, operands);
                    return;
                }
                if (assembly.grammar().all(Feature.EQUALS_MAKES_VARIABLES)) {
                    assembly.names().expectChanges(name.withText(Namespace.checked(name)));
                }
                String sign = operator.text().replace("=", "").replace(":", "");
                boolean compound = operator.text().endsWith("=") && !sign.isEmpty();
                String applied = (name.hashInNames() ? "#" : "") + name.text() + sign + "(" + operands.text() + ")";
                variable(name, compound ? operands.withText(applied) : operands);
            }
            case TEXT_CONSTANT -> text(name, operands);
            case COUNTER_BYTES -> count(name, operands, 1);
            case COUNTER_WORDS -> count(name, operands, 2);
            case COUNTER_LONGS -> count(name, operands, 4);
            default -> throw operator.error("expected `equ`, `=`, `equs` or `rb` after " + name.quoted());
        }
    }

    /** {@code def name equ value} and the like. */
    void def(AsmStatement statement) {
        def(statement.operands());
    }

    void export(AsmStatement statement) {
        Snippet operands = statement.operands();
        boolean defines = operands.word().is("def") || operands.word().is("redef");
        if (defines) {
            def(operands.afterWord());
        }
        (defines ? Lists.immutable.of(operands.afterWord()) : operands.items())
                .each(name -> assembly.names()
                        .export(Namespace.checked(
                                name.without("#").withFirstUnquoted().word())));
    }

    private void def(Snippet definition) {
        Snippet rest = definition.without("#").afterWord();
        Snippet operator = rest.word().isEmpty() ? preprocessor.read(rest).word() : rest.word();
        Directive directive = assembly.grammar().directive(operator.lower()).orElse(Directive.UNSUPPORTED);
        assign(
                directive,
                definition.without("#").word(),
                operator,
                preprocessor.withTexts(rest.from(operator.text().length())));
    }

    /** {@code .enumid start step n}, or {@code .enumid name}. */
    void numbered(AsmStatement statement) {
        AsmWords words = new AsmWords(statement, assembly);
        Snippet first = words.value();
        Snippet step = first.withText(STEP);
        if (first.isName()
                && !Character.isDigit(first.text().charAt(0))
                && !first.startsWith("$")
                && !assembly.names().isDefined(first.text())) {
            count(first, step, 1);
        } else {
            setCounter(first);
            variable(step, words.accept("step") ? words.value() : step.withText("1"));
            words.accept("export");
        }
        words.requireEnd();
    }

    /** {@code .function name(parameters) value}. Other names in it have the values that they have at this line. */
    void function(Snippet definition) {
        Snippet rest = definition.afterWord();
        if (!rest.startsWith("(") || rest.closing(0) < 0) {
            throw rest.error("expected the function's parameters in parentheses");
        }
        ImmutableList<Snippet> parameters = assembly.values().items(rest.slice(1, rest.closing(0)));
        ImmutableList<Runnable> restore = parameters.collect(
                parameter -> assembly.names().shadow(parameter.withText(Namespace.checked(parameter))));
        try {
            parameters.forEachWithIndex((parameter, i) -> assembly.names().defineText(parameter, "?" + i));
            AsmExpr body = assembly.values()
                    .read(preprocessor.withTexts(rest.from(rest.closing(0) + 1)))
                    .readings()
                    .getFirst()
                    .expr();
            assembly.names().defineFunction(definition.word(), arguments -> {
                AsmExpr result = body.mapNames(name -> {
                    int index = parameters
                            .collectWithIndex((unused, i) -> "?" + i)
                            .indexOf(name.keys().getLast());
                    return index < 0 || index >= arguments.size() ? name : arguments.get(index);
                });
                AsmLimits.OPERATORS.check(
                        body.parts().size()
                                * (long) arguments
                                        .collectInt(argument -> argument.parts().size())
                                        .maxIfEmpty(1)
                                / 16,
                        definition.location());
                return result;
            });
        } finally {
            restore.reverseForEach(Runnable::run);
        }
    }

    void setCounter(Snippet value) {
        assembly.names().expectChanges(value.withText(COUNTER));
        variable(value.withText(COUNTER), value.isEmpty() ? value.withText("0") : value);
    }

    /** {@code .define name value}, or sdas's {@code .equ name, value}. A string or a list stands for its text. */
    void defineValue(AsmStatement statement) {
        Snippet operands = statement.operands().withFirstUnquoted();
        Snippet name = operands.word();
        if (operands.text().startsWith("(", name.text().length())) {
            function(operands);
        } else {
            defineValue(name, operands.afterWord().without("=").without(","));
        }
    }

    private void defineValue(Snippet name, Snippet value) {
        ImmutableList<Snippet> all = assembly.values().items(preprocessor.withTexts(value));
        ImmutableList<Snippet> items = all.reject(item -> item.is("export"));
        if (items.size() < all.size()) {
            assembly.names().export(Namespace.checked(name));
        }
        if (items.size() > 1 || items.anySatisfy(item -> item.isString() && item.startsWith("\""))) {
            // Its numbers are those of this line.
            assembly.names()
                    .defineText(
                            name,
                            items.collect(item -> item.isString() ? item.text() : Long.toString(assembly.number(item)))
                                    .makeString(","));
        } else {
            variable(name, items.isEmpty() ? name.withText("0") : items.get(0));
        }
    }

    void defineConstants(AsmStatement statement) {
        for (Snippet item : statement.operands().items()) {
            constant(item.word(), preprocessor.withTexts(item.afterWord().without("=")));
        }
    }

    void defineFlags(AsmStatement statement) {
        statement.operands().items().forEach(name -> variable(name, name.withText("1")));
    }

    /** With parameters it is a macro of one line. spasm keeps an expression together, where others copy its text. */
    void defineText(AsmStatement statement) {
        // sjasmplus's `define+` may replace a definition.
        Snippet operands = statement.operands().without("+");
        Snippet name = operands.word();
        Snippet text = operands.afterWord();
        if (operands.text().startsWith("(", name.text().length()) && text.closing(0) > 0) {
            Snippet body = text.from(text.closing(0) + 1);
            preprocessor.macros().define(name, text.slice(1, text.closing(0)), preprocessor.split(body));
            return;
        }
        boolean grouped = assembly.grammar().any(Feature.GROUPS_DEFINES)
                && !text.without("%").isName()
                && !text.isString()
                && assembly.values().isReadable(text)
                && assembly.decide(Feature.GROUPS_DEFINES, text, "one value", "copied as text");
        assembly.names().defineText(name, grouped ? "+(" + text.text() + ")" : text.text());
    }

    /** {@code defarray+} adds to one. Names in an item are replaced where it is used. */
    void defineArray(AsmStatement statement) {
        Snippet operands = statement.operands().without("+");
        Snippet name = operands.word();
        ImmutableList<String> before = statement.operands().startsWith("+")
                ? assembly.names()
                        .array(name.text())
                        .orElseThrow(() -> name.error("there is no array " + name.quoted()))
                : Lists.immutable.empty();
        if (ODD_COMMA
                .matcher(operands.text().replaceAll("\"[^\"]*\"|'[^']*'|<[^>]*>", "0"))
                .find()) {
            throw statement.unsupported("an empty item in an array, or a comma in brackets");
        }
        assembly.budget().spend(AsmLimits.EVALUATION, before.size(), statement.location());
        assembly.names().defineArray(name, before.newWithAll(MacroArguments.grouped(operands.afterWord())));
    }

    void undefine(AsmStatement statement) {
        for (Snippet name : statement
                .operands()
                .items()
                .flatCollect(item -> Lists.immutable
                        .of(StringUtils.split(item.without("#").text()))
                        .collect(item::withText))) {
            assembly.names().doubts().settle(name.text());
            if (!assembly.names().removeText(name.text())
                    && !preprocessor.macros().remove(name.text())) {
                assembly.names().undefine(name);
            }
        }
    }

    void declareExternal(AsmStatement statement) {
        ImmutableList<Snippet> names = statement.operands().items();
        assembly.budget().spend(AsmLimits.SYMBOLS, names.size(), statement.location());
        names.collect(Namespace::checked).each(assembly.symbols()::declareExternal);
        names.each(name -> assembly.names().export(name.text()));
    }

    void declareLocal(AsmStatement statement) {
        statement.operands().items().forEach(assembly.scopes()::declareLocal);
    }

    private void constant(Snippet name, Snippet value) {
        if (assembly.grammar().all(Feature.CONSTANTS_CAN_BE_REDEFINED)) {
            variable(name, value);
        } else {
            assembly.names().constant(name, assembly.values().read(value));
        }
    }

    private void variable(Snippet name, Snippet value) {
        assembly.names().variable(name, assembly.values().read(value));
    }

    private void text(Snippet name, Snippet string) {
        assembly.names().defineText(name, assembly.values().requireText(string));
    }

    private void count(Snippet name, Snippet count, int size) {
        Snippet counter = name.withText(COUNTER);
        assembly.names().expectChanges(counter);
        long start = assembly.names().isDefined(COUNTER) ? assembly.number(counter) : 0;
        long end = start + size * (count.isEmpty() ? 1 : assembly.number(count));
        assembly.names().variable(name, AsmValue.of((double) start, name));
        assembly.names().variable(counter, AsmValue.of((int) end, counter));
    }

    /** {@code NAME} or {@code NAME=VALUE}, as the assembler's command line has it. */
    void defineGiven(String definition) {
        Snippet name = new Snippet(StringUtils.substringBefore(definition, '=').strip(), Location.of("--define"));
        String usual = assembly.grammar().all(Feature.ARGUMENTS_ARE_DEFINITIONS) ? "0" : "1";
        Snippet value = name.withText(
                definition.contains("=")
                        ? StringUtils.substringAfter(definition, '=').strip()
                        : usual);
        if (assembly.grammar().any(Feature.DEFINES_TEXT)) {
            assembly.names().defineText(name, value.text());
        } else if (value.text().matches("[-$%#&]?\\d\\w*|\\$\\p{XDigit}+")) {
            variable(name, value);
        } else {
            assembly.names().defineText(name, value.isString() ? value.text() : '"' + value.text() + '"');
        }
    }
}
