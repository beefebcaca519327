package org.z80check.toolchain.assembler;

import java.nio.charset.StandardCharsets;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.toolchain.dialect.Directive;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.syntax.AsmLimits;
import org.z80check.toolchain.syntax.AsmValue;
import org.z80check.toolchain.syntax.Snippet;
import org.z80check.toolchain.syntax.Strings;

/** Directives that give names to values and text. */
record NameDirectives(Assembly assembly, Preprocessor preprocessor) {
    private static final String COUNTER = "_RS";

    /** The forms that start with the name: {@code name equ value} and the like. */
    void assign(Directive directive, Snippet name, Snippet operator, Snippet operands) {
        switch (directive) {
            case CONSTANT -> constant(name, operands);
            case VARIABLE -> {
                String sign = operator.text().replace("=", "").replace(":", "");
                boolean compound = operator.text().endsWith("=") && !sign.isEmpty();
                String applied = name.text() + sign + "(" + operands.text() + ")";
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
        Snippet name = statement.operands().word();
        AsmStatement rest =
                preprocessor.read(preprocessor.withTexts(statement.operands().afterWord()));
        Directive directive = assembly.grammar().directive(rest.word().lower()).orElse(Directive.UNSUPPORTED);
        assign(directive, name, rest.word(), rest.operands());
    }

    void setCounter(AsmStatement statement) {
        Snippet value = statement.operands();
        variable(value.withText(COUNTER), value.isEmpty() ? value.withText("0") : value);
    }

    /** {@code .define name value}, or sdas's {@code .equ name, value}. A string or a list stands for its text. */
    void defineValue(AsmStatement statement) {
        Snippet operands = statement.operands().withFirstUnquoted();
        Snippet name = operands.word();
        if (operands.text().startsWith("(", name.text().length())) {
            throw name.unsupported("functions");
        }
        ImmutableList<Snippet> items = assembly.values()
                .items(operands.afterWord().without("=").without(","))
                .reject(item -> item.is("export"));
        if (items.size() > 1 || items.anySatisfy(item -> item.isString() && item.startsWith("\""))) {
            assembly.names().defineText(name, items.collect(Snippet::text).makeString(","));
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
        Snippet name = statement.operands().word();
        Snippet text = statement.operands().afterWord();
        if (statement.operands().text().startsWith("(", name.text().length()) && text.closing(0) > 0) {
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

    void undefine(AsmStatement statement) {
        for (Snippet name : assembly.values().items(statement.operands())) {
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
        if (!string.isString()) {
            throw string.unsupported("string expressions such as " + string.quoted());
        }
        byte[] bytes = Strings.bytes(string, assembly.grammar());
        assembly.names().defineText(name, new String(bytes, StandardCharsets.US_ASCII));
    }

    private void count(Snippet name, Snippet count, int size) {
        Snippet counter = name.withText(COUNTER);
        long start = assembly.names().isDefined(COUNTER) ? assembly.number(counter) : 0;
        long end = start + size * (count.isEmpty() ? 1 : assembly.number(count));
        assembly.names().variable(name, AsmValue.of((double) start, name));
        assembly.names().variable(counter, AsmValue.of((int) end, counter));
    }
}
