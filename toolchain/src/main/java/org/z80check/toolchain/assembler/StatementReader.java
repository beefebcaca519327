package org.z80check.toolchain.assembler;

import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.z80check.toolchain.dialect.Directive;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.dialect.Grammar;
import org.z80check.toolchain.syntax.Snippet;

/** Finds where a statement's label ends and its operation starts. It never fails, so that skipped text can be read. */
record StatementReader(Grammar grammar, Predicate<String> isMnemonic, Predicate<String> isUserDefined) {
    private static final Pattern SIGN_LABEL = Pattern.compile("(\\++|-+)(?=$|[\\s:])");
    private static final Pattern ASSIGNMENT = Pattern.compile("==|=:|(?:<<|>>|[-+*/%&|^])?=");

    Statement read(Snippet line) {
        String text = line.text();
        if (text.startsWith(":") && grammar.any(Feature.COLON_LABELS)) {
            return labelled(line.slice(0, 1), true, line.from(1));
        }
        Snippet first = line.word();
        if (first.isEmpty()) {
            Matcher signs = SIGN_LABEL.matcher(text);
            return signs.lookingAt() && grammar.any(Feature.SIGN_LABELS)
                    ? labelled(
                            line.slice(0, signs.end()),
                            true,
                            line.from(signs.end()).without(":"))
                    : labelled(first, false, line);
        }
        if (text.startsWith(":", first.text().length())) {
            return labelled(
                    first,
                    true,
                    line.from(first.text().length()
                            + (text.startsWith("::", first.text().length()) ? 2 : 1)));
        }
        Statement named = labelled(first, false, line.afterWord());
        return isBareLabel(named) ? named : labelled(line.slice(0, 0), false, line);
    }

    private boolean isBareLabel(Statement named) {
        Snippet first = named.label();
        boolean firstColumn = first.location().column() == 1;
        boolean directive = grammar.directive(first.lower()).isPresent();
        if (firstColumn && grammar.all(Feature.FIRST_COLUMN_IS_LABEL)) {
            return !(directive && first.text().startsWith(".") && !grammar.any(Feature.DOT_LOCALS));
        }
        // `.end` and the like may be local labels, where not every assembler knows them as directives.
        if (directive
                && first.text().startsWith(".")
                && grammar.any(Feature.DOT_LOCALS)
                && firstColumn
                && named.body().isEmpty()
                && first.is(".end")) {
            return true;
        }
        if (directive || isMnemonic.test(first.lower()) || isUserDefined.test(first.text())) {
            return named.directive().filter(next -> next == Directive.CONSTANT).isPresent()
                    && !first.is("def")
                    && !directive;
        }
        return named.body().isEmpty()
                || named.directive().isPresent()
                || isMnemonic.test(named.word().lower())
                || isUserDefined.test(named.word().text())
                || (firstColumn
                        && named.body().text().contains(" ")
                        && named.word().isName()
                        && grammar.any(Feature.FIRST_COLUMN_IS_LABEL)
                        && !named.body().afterWord().text().startsWith(","));
    }

    private Statement labelled(Snippet label, boolean colon, Snippet body) {
        Snippet word = body.word();
        if (body.text().startsWith("#")) {
            word = body.slice(0, Snippet.endOfName(body.text(), 1));
        } else if (word.isEmpty()) {
            Matcher assignment = ASSIGNMENT.matcher(body.text());
            word = assignment.lookingAt() ? body.slice(0, assignment.end()) : word;
        }
        // `rl` rotates, except after `def name`.
        Optional<Directive> directive =
                isMnemonic.test(word.lower()) ? Optional.empty() : grammar.directive(word.lower());
        return new Statement(label, colon, body, word, directive);
    }
}
