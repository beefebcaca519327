package org.z80check.toolchain.assembler;

import java.util.function.ObjIntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.dialect.Grammar;
import org.z80check.toolchain.syntax.AsmValue;
import org.z80check.toolchain.syntax.Snippet;

/** Cuts a macro's call into the texts that its arguments are replaced by. */
record MacroArguments(Assembly assembly) {
    private static final Pattern SIMPLE = Pattern.compile("[$%#]?[\\w.@]*|\\++|-+");
    private static final Pattern GROUP = Pattern.compile("<((?:![!>]|[^>\"']|\"[^\"!>]*\"|'[^'!>]*')*+)>");
    private static final Pattern NAME = Pattern.compile("\"[^\"]*\"|[$%]?[\\w.@]+");

    /** {@code each} gets those that are passed by value in turn, since WLA-DX defines one before it reads the next. */
    ImmutableList<String> of(AsmStatement statement, ObjIntConsumer<String> each) {
        Grammar grammar = assembly.grammar();
        Snippet list = statement.operands();
        if (grammar.all(Feature.INTERPOLATES)) {
            return raw(list.text());
        }
        boolean adjacent =
                statement.body().text().startsWith("(", statement.word().text().length());
        if (adjacent && grammar.any(Feature.CALLS_IN_PARENTHESES)) {
            list = list.inside('(').orElse(list);
        }
        ImmutableList<Snippet> items = assembly.values().items(list);
        if (grammar.any(Feature.GROUPS_ARGUMENTS) && items.anySatisfy(item -> item.startsWith("<"))) {
            assembly.decide(Feature.GROUPS_ARGUMENTS, list, "one argument in brackets", "not");
            return grouped(list);
        }
        return items.collectWithIndex((item, i) -> {
            String text = passed(item);
            each.accept(text, i);
            return text;
        });
    }

    /** RGBDS cuts at commas outside parentheses and strings, and drops an empty argument at the end. */
    private static ImmutableList<String> raw(String text) {
        MutableList<String> arguments = Lists.mutable.empty();
        StringBuilder argument = new StringBuilder();
        int depth = 0;
        int i = 0;
        while (i < text.length()) {
            char next = text.charAt(i);
            int end = Snippet.endOfQuote(text, i) + 1;
            if (next == '\\' && end < text.length()) {
                int control = "nrt0".indexOf(text.charAt(end));
                argument.append(control < 0 ? text.charAt(end) : "\n\r\t\0".charAt(control));
                end++;
            } else if (next == ',' && depth == 0) {
                arguments.add(argument.toString().strip());
                argument.setLength(0);
            } else {
                depth = Math.max(0, depth + (next == '(' ? 1 : next == ')' ? -1 : 0));
                argument.append(text, i, end);
            }
            i = end;
        }
        return (argument.toString().isBlank()
                        ? arguments
                        : arguments.with(argument.toString().strip()))
                .toImmutable();
    }

    /** In sjasmplus's {@code <a, b>}, {@code !>} and {@code !!} stand for their second character. */
    static ImmutableList<String> grouped(Snippet list) {
        MutableList<String> arguments = Lists.mutable.empty();
        for (Snippet rest = list; !rest.isEmpty(); ) {
            Matcher group = GROUP.matcher(rest.text());
            boolean bracketed = rest.startsWith("<");
            if (bracketed && !group.lookingAt()) {
                throw rest.unsupported("the argument " + rest.quoted());
            }
            arguments.add(
                    bracketed
                            ? group.group(1).replaceAll("!([!>])", "$1")
                            : rest.firstItem().text());
            rest = rest.from(bracketed ? group.end() : arguments.getLast().length())
                    .without(",");
        }
        return arguments.toImmutable();
    }

    private String passed(Snippet written) {
        Grammar grammar = assembly.grammar();
        Snippet argument = written.inside('[')
                .filter(unused -> grammar.any(Feature.COUNTS_MACRO_CALLS)
                        && assembly.decide(Feature.COUNTS_MACRO_CALLS, written, "passed as its value", "as text"))
                .orElse(written);
        if (!grammar.any(Feature.ARGUMENTS_BY_VALUE)
                || (argument.isString() && argument.startsWith("\""))
                || !assembly.values().isReadable(argument)
                || (grammar.all(Feature.QUESTION_MARKS_PARAMETERS)
                        && argument.inside('(').isPresent())) {
            return argument.text();
        }
        boolean simple = SIMPLE.matcher(argument.text()).matches() || argument.isString();
        if (simple
                ? !grammar.all(Feature.ARGUMENTS_BY_VALUE)
                : !assembly.decide(Feature.ARGUMENTS_BY_VALUE, argument, "passed as its value", "as text")) {
            return argument.text();
        }
        AsmValue value = assembly.values().read(argument);
        if (value.readings().allSatisfy(reading -> assembly.names().isNumber(reading.expr()))) {
            return Namespace.numeral(assembly.symbols().required(value));
        }
        // The macro may give its variables other values before it uses this.
        return simple
                ? assembly.names().frozen(argument).orElse(argument.text())
                : "+("
                        + NAME.matcher(argument.text())
                                .replaceAll(word -> Matcher.quoteReplacement(assembly.names()
                                        .numeral(word.group())
                                        .map(number -> number.startsWith("-") ? "(" + number + ")" : number)
                                        .or(() -> assembly.names().frozen(argument.withText(word.group())))
                                        .orElse(word.group())))
                        + ")";
    }
}
