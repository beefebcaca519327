package org.z80check.toolchain.assembler;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.dialect.Grammar;
import org.z80check.toolchain.syntax.AsmLimits;
import org.z80check.toolchain.syntax.Snippet;

/** Replaces macro arguments, and names that stand for text. */
record Substitutions(Assembly assembly, Input input, Macros macros) {
    private static final Pattern NUMBERED = Pattern.compile("\\\\(?:([1-9]\\d{0,2})|<(\\d{1,3})>|([@#]))");
    private static final Pattern ONE_DIGIT = Pattern.compile("\\\\(?:([1-9])|<(\\d{1,3})>|([@#]))");
    private static final Pattern BRACES = Pattern.compile("\\{(?:(0\\d)?([duxX]):)?([\\w.@#]+)}");
    private static final Pattern NAMES_ITS_SUBJECT = Pattern.compile("(?i)\\bdef(?:ined)?\\s*\\(\\s*$");
    private static final Pattern PASTE = Pattern.compile("\\s?##\\s?");

    /** The line with the current macro's arguments in place. */
    Snippet withArguments(Snippet line) {
        Grammar grammar = assembly.grammar();
        Optional<MacroCall> call = input.call();
        Snippet result = line;
        if (grammar.any(Feature.NUMBERED_ARGUMENTS) && line.text().contains("\\")) {
            Pattern pattern = grammar.all(Feature.COUNTS_MACRO_CALLS) ? NUMBERED : ONE_DIGIT;
            result = replace(result, pattern, found -> numbered(found, call, line));
        }
        if (call.isPresent()) {
            result = words(result, word -> argument(word, call.get()));
            result = result.text().contains("##") ? replace(result, PASTE, found -> "") : result;
        }
        boolean braces = grammar.all(Feature.INTERPOLATES)
                || (grammar.all(Feature.DECIMAL_BRACES) && !line.text().contains("\""));
        for (int round = 0; braces && BRACES.matcher(result.text()).find(); round++) {
            AsmLimits.NESTING.check(round, line.location());
            result = replace(result, BRACES, found -> interpolated(found, line));
        }
        return result;
    }

    /** The text with each name that stands for text replaced, until none is left. */
    Snippet withTexts(Snippet text) {
        Snippet result = text;
        for (int round = 0; assembly.names().hasTexts(); round++) {
            AsmLimits.NESTING.check(round, text.location());
            Snippet next = words(result, assembly.names()::text);
            if (next.equals(result)) {
                break;
            }
            result = next;
        }
        return result;
    }

    private Optional<String> argument(String word, MacroCall call) {
        boolean counts = word.equals(assembly.grammar().all(Feature.COUNTS_MACRO_CALLS) ? "NARGS" : "_NARG");
        return counts && assembly.grammar().any(Feature.NUMBERED_ARGUMENTS)
                ? Optional.of(Integer.toString(call.arguments().size()))
                : Optional.ofNullable(call.named().get(assembly.symbols().folded(word)));
    }

    private String numbered(MatchResult found, Optional<MacroCall> call, Snippet line) {
        if ("@".equals(found.group(3))) {
            return macros.serial().orElse(found.group());
        }
        if (call.isEmpty()) {
            return found.group();
        }
        MutableList<String> arguments = call.get().arguments();
        if (found.group(3) != null) {
            return arguments.makeString(",");
        }
        int number = Integer.parseInt(found.group(found.group(1) != null ? 1 : 2));
        if (number < 1 || number > arguments.size()) {
            throw line.error("`" + found.group() + "` is used, but the macro was called with " + arguments.size()
                    + " arguments");
        }
        return arguments.get(number - 1);
    }

    private String interpolated(MatchResult found, Snippet line) {
        Optional<String> text = assembly.names().text(found.group(3));
        if (text.isPresent() && !text.get().startsWith("\"")) {
            return text.get();
        }
        int value = (int) assembly.number(line.withText(found.group(3)));
        String usual = assembly.grammar().all(Feature.DECIMAL_BRACES) ? "d" : "";
        String digits =
                switch (Objects.requireNonNullElse(found.group(2), usual)) {
                    case "d" -> Integer.toString(value);
                    case "u" -> Integer.toUnsignedString(value);
                    case "x" -> Integer.toHexString(value);
                    case "X" -> Integer.toHexString(value).toUpperCase(Locale.ROOT);
                    default -> "$" + Integer.toHexString(value).toUpperCase(Locale.ROOT);
                };
        return StringUtils.leftPad(digits, found.group(1) == null ? 0 : Integer.parseInt(found.group(1)), '0');
    }

    /** Replaces whole words outside strings. */
    private Snippet words(Snippet line, Function<String, Optional<String>> replacement) {
        String text = line.text();
        StringBuilder result = new StringBuilder();
        int i = 0;
        while (i < text.length()) {
            int end = Snippet.endOfName(text, i);
            String piece = text.substring(i, end > i ? end : Snippet.endOfQuote(text, i) + 1);
            String replaced = end > i ? replacement.apply(piece).orElseGet(() -> subwords(piece, replacement)) : piece;
            boolean kept = replaced.equals(piece)
                    || NAMES_ITS_SUBJECT
                            .matcher(text)
                            .region(Math.max(0, i - 12), i)
                            .find();
            result.append(kept ? piece : replaced);
            AsmLimits.LINE_LENGTH.check(result.length(), line.location());
            i += piece.length();
        }
        return checked(line, result.toString());
    }

    /** sjasmplus also replaces the runs between underscores, longest first. */
    private String subwords(String word, Function<String, Optional<String>> replacement) {
        if (!assembly.grammar().any(Feature.REPLACES_SUBWORDS) || word.indexOf('_') < 0) {
            return word;
        }
        List<String> parts = List.of(word.split("_", AsmLimits.NESTING.most()));
        StringJoiner result = new StringJoiner("_");
        int start = 0;
        while (start < parts.size()) {
            int end = parts.size();
            String run = String.join("_", parts.subList(start, end));
            while (end > start + 1 && replacement.apply(run).isEmpty()) {
                run = String.join("_", parts.subList(start, --end));
            }
            assembly.budget()
                    .spend(AsmLimits.EVALUATION, parts.size(), assembly.output().place());
            result.add(replacement.apply(run).orElse(run));
            start = end;
        }
        if (!result.toString().equals(word)) {
            Snippet source = new Snippet(word, assembly.output().place());
            assembly.decide(Feature.REPLACES_SUBWORDS, source, "partly replaced", "left alone");
        }
        return result.toString();
    }

    private Snippet replace(Snippet line, Pattern pattern, Function<MatchResult, String> replacement) {
        StringBuilder result = new StringBuilder();
        Matcher matcher = pattern.matcher(line.text());
        while (matcher.find()) {
            matcher.appendReplacement(result, Matcher.quoteReplacement(replacement.apply(matcher)));
            AsmLimits.LINE_LENGTH.check(result.length(), line.location());
        }
        return checked(line, matcher.appendTail(result).toString());
    }

    private Snippet checked(Snippet line, String text) {
        if (text.equals(line.text())) {
            return line;
        }
        assembly.budget().spend(AsmLimits.EXPANDED_TEXT, text.length(), line.location());
        return line.withText(text.strip());
    }
}
