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

    AsmStatement read(Snippet line) {
        String text = line.text();
        if (text.startsWith(":") && grammar.any(Feature.COLON_LABELS)) {
            return labelled(line, 1, true, line.from(1));
        }
        int end = line.endOfName(0);
        if (end == 0) {
            Matcher signs = SIGN_LABEL.matcher(text);
            return signs.lookingAt() && grammar.any(Feature.SIGN_LABELS)
                    ? labelled(line, signs.end(), true, line.from(signs.end()).without(":"))
                    : labelled(line, 0, false, line);
        }
        if (text.startsWith(":", end)) {
            return labelled(line, end, true, line.from(end + (text.startsWith("::", end) ? 2 : 1)));
        }
        AsmStatement named = labelled(line, end, false, line.from(end));
        if (named.body().startsWith(":") && !isOperation(named.label())) {
            return labelled(line, end, true, named.body().from(1).without(":"));
        }
        return isBareLabel(named) ? named : labelled(line, 0, false, line);
    }

    private boolean isOperation(Snippet word) {
        return isMnemonic.test(word.lower())
                || grammar.directive(word.lower()).isPresent()
                || isUserDefined.test(word.text());
    }

    private boolean isBareLabel(AsmStatement named) {
        Snippet first = named.label();
        boolean firstColumn = first.location().column() == 1;
        boolean dotted = first.startsWith(".");
        boolean directive = grammar.directive(first.lower()).isPresent();
        if (firstColumn && grammar.all(Feature.FIRST_COLUMN_IS_LABEL)) {
            return !dotted || grammar.any(Feature.DOT_LOCALS) || !directive;
        }
        if (named.is(Directive.CONSTANT) || named.word().is("=")) {
            return true;
        }
        if (directive) {
            // Only some assemblers have an `.end` directive, and others let it be a local label.
            return firstColumn && first.is(".end") && grammar.any(Feature.DOT_LOCALS);
        }
        if (isMnemonic.test(first.lower()) || isUserDefined.test(first.text())) {
            return false;
        }
        return named.body().isEmpty()
                || named.directive().isPresent()
                || isMnemonic.test(named.word().lower())
                || isUserDefined.test(named.word().text())
                || (firstColumn && looksLikeOperation(named.body()));
    }

    /** For a line with two unknown words, this decides which one the error names. */
    private static boolean looksLikeOperation(Snippet text) {
        return !text.word().isEmpty()
                && text.text().contains(" ")
                && !text.afterWord().startsWith(",");
    }

    private AsmStatement labelled(Snippet line, int labelEnd, boolean colon, Snippet body) {
        Snippet word = body.word();
        if (body.startsWith("#")) {
            word = body.slice(0, body.endOfName(1));
        } else if (word.isEmpty() && !body.isEmpty()) {
            Matcher assignment = ASSIGNMENT.matcher(body.text());
            word = assignment.lookingAt() ? body.slice(0, assignment.end()) : word;
        }
        // Old RGBDS assigns with `name set value`. The instruction has a comma.
        boolean assigns =
                labelEnd > 0 && !colon && word.is("set") && !body.text().contains(",");
        String lower = word.lower();
        Optional<Directive> directive =
                isMnemonic.test(lower) && !assigns ? Optional.empty() : grammar.directive(lower);
        return new AsmStatement(line, line.slice(0, labelEnd), colon, body, word, directive);
    }
}
