package org.z80check.toolchain.assembler;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.dialect.Grammar;
import org.z80check.toolchain.syntax.AsmExpr;
import org.z80check.toolchain.syntax.AsmLimits;
import org.z80check.toolchain.syntax.Formats;
import org.z80check.toolchain.syntax.Snippet;

/** Replaces macro arguments, and names that stand for text. */
record Substitutions(Assembly assembly, Input input, Macros macros) {
    private static final Pattern NUMBERED = Pattern.compile("\\\\(?:(\\??)([1-9]\\d{0,2})|([@.]))");
    private static final Pattern ONE_DIGIT = Pattern.compile("\\\\(?:()([1-9])|(@))");

    private static final Pattern FORMATTED = Pattern.compile("\\{\\s*\"((?:[^\"\\\\]|\\\\.)*+)\"\\s*}");
    private static final Pattern IN_FORMAT = Pattern.compile("(?:%(0?\\.?\\d)?([dixX]))?\\{([^{}\"%]+)}");
    private static final Pattern OUTER_BRACES = Pattern.compile("\\{(%[\\w.]+\\{[^{}]+})}");
    private static final Pattern ELEMENT = Pattern.compile("(?<![\\w.@?!#$])(\\w++)\\s*+\\[([^\\[\\]]*+)]");
    private static final String LENGTH = ".length";
    private static final Pattern NAMES_ITS_SUBJECT = Pattern.compile("(?i)\\bdef(?:ined)?\\s*\\(\\s*$");
    private static final Pattern PASTE = Pattern.compile("\\s?##\\s?");

    /** The line with the current macro's arguments in place. */
    Snippet withArguments(Snippet line) {
        Grammar grammar = assembly.grammar();
        Optional<MacroCall> call = input.call();
        Snippet result = line;
        if (grammar.all(Feature.INTERPOLATES)) {
            result = line.text().contains("\\") || line.text().contains("{")
                    ? checked(line, new Interpolation(assembly, call, macros::serial, line).replaced())
                    : line;
        } else if (grammar.any(Feature.NUMBERED_ARGUMENTS) && line.text().contains("\\")) {
            Pattern pattern = grammar.all(Feature.COUNTS_MACRO_CALLS) ? NUMBERED : ONE_DIGIT;
            result = replace(result, pattern, found -> numbered(found, call, line));
        }
        if (call.isPresent()
                && (call.get().named().notEmpty()
                        || result.text().contains("NARG")
                        || result.text().contains("nargs"))) {
            result = words(result, word -> argument(word, call.get()));
        }
        if (call.isPresent()
                && !grammar.all(Feature.NUMBERED_ARGUMENTS)
                && result.text().contains("##")) {
            result = outsideStrings(result, PASTE, found -> "");
        }
        return grammar.all(Feature.DECIMAL_BRACES) && result.text().contains("{") ? withBraces(result) : result;
    }

    /** WLA-DX's {@code name{value}}, and {@code {"text {value}"}}. */
    private Snippet withBraces(Snippet line) {
        Snippet strings = replace(
                line,
                FORMATTED,
                found -> '"'
                        + IN_FORMAT
                                .matcher(found.group(1))
                                .replaceAll(inner -> Matcher.quoteReplacement(interpolated(inner, line)))
                        + '"');
        return outsideStrings(
                replace(strings, OUTER_BRACES, found -> found.group(1)), IN_FORMAT, found -> interpolated(found, line));
    }

    private Snippet outsideStrings(Snippet line, Pattern pattern, Function<MatchResult, String> replacement) {
        BitSet quoted = new BitSet();
        for (int i = 0; i < line.text().length(); i = Snippet.endOfQuote(line.text(), i) + 1) {
            quoted.set(i, Snippet.endOfQuote(line.text(), i));
        }
        return replace(line, pattern, found -> quoted.get(found.end() - 1) ? found.group() : replacement.apply(found));
    }

    /** The text with each name that stands for text replaced, until none is left. */
    Snippet withTexts(Snippet text) {
        Snippet result = text;
        for (int round = 0; assembly.names().hasTexts(); round++) {
            AsmLimits.NESTING.check(round, text.location());
            Snippet next = withElements(words(result, this::text));
            if (next.equals(result)) {
                break;
            }
            result = next;
        }
        return result;
    }

    /** sjasmplus's {@code array[index]}, and {@code array[#]} for its size. One within another comes first. */
    private Snippet withElements(Snippet line) {
        return line.text().indexOf('[') < 0
                ? line
                : outsideStrings(
                        line,
                        ELEMENT,
                        found -> assembly.names()
                                .array(found.group(1))
                                .map(items -> found.group(2).strip().equals("#")
                                        ? Integer.toString(items.size())
                                        : items.get(assembly.number(
                                                withTexts(line.withText(
                                                        found.group(2).strip())),
                                                0,
                                                items.size() - 1,
                                                "an index of `" + found.group(1) + "`")))
                                .orElse(found.group()));
    }

    private Optional<String> text(String word) {
        if (word.endsWith(LENGTH) && assembly.grammar().all(Feature.COMPARES_STRINGS)) {
            return assembly.names()
                    .usedText(word.substring(0, word.length() - LENGTH.length()))
                    .map(string -> string + LENGTH);
        }
        return assembly.names().usedText(word);
    }

    private Optional<String> argument(String word, MacroCall call) {
        boolean counts = assembly.grammar().all(Feature.COUNTS_MACRO_CALLS)
                ? word.equals("NARGS") || word.equals("nargs")
                : word.equals("_NARG");
        return counts && assembly.grammar().any(Feature.NUMBERED_ARGUMENTS)
                ? Optional.of(Integer.toString(call.arguments().size()))
                : Optional.ofNullable(call.named().get(assembly.symbols().folded(word)));
    }

    private String numbered(MatchResult found, Optional<MacroCall> call, Snippet line) {
        char before = found.start() > 0 ? line.text().charAt(found.start() - 1) : ' ';
        char after = found.end() < line.text().length() ? line.text().charAt(found.end()) : ' ';
        if ("@".equals(found.group(3))) {
            call.filter(unused -> !Snippet.isNamePart(before)).ifPresent(macros::requireCounted);
            return macros.serial().orElse(found.group());
        }
        if (call.isEmpty()) {
            return found.group();
        }
        if (found.group(3) != null) {
            return call.get().name();
        }
        String argument = call.get().argument(Integer.parseInt(found.group(2)), line);
        boolean within = StringUtils.countMatches(line.text().substring(0, found.start()), '"') % 2 == 1
                || Snippet.isNamePart(before)
                || (Snippet.isNamePart(after) && !line.text().startsWith(LENGTH, found.end()))
                || after == ':'
                || after == '\\';
        if (argument.startsWith(Namespace.FROZEN) && (within || !found.group(1).isEmpty())) {
            throw line.unsupported("the text or the kind of an argument that is defined as an address");
        } else if (found.group(1).isEmpty()) {
            // Within a string or a name, one that is a string loses its quotes.
            return within && assembly.grammar().all(Feature.COMPARES_STRINGS)
                    ? StringUtils.unwrap(argument, '"')
                    : argument;
        }
        return NumberUtils.isParsable(argument)
                ? "ARG_NUMBER"
                : argument.startsWith("\"")
                        ? "ARG_STRING"
                        : argument.startsWith("+(") ? "ARG_PENDING_CALCULATION" : "ARG_LABEL";
    }

    private String interpolated(MatchResult found, Snippet line) {
        Snippet value = withTexts(line.withText(found.group(3).strip()));
        if (value.isString()
                || (value.isName() && !value.is(found.group(3).strip()) && !NumberUtils.isParsable(value.text()))) {
            return StringUtils.unwrap(value.text(), '"');
        }
        String type = found.group(2) == null || found.group(2).equals("i") ? "d" : found.group(2);
        String width = found.group(1) == null ? "" : found.group(1).replaceFirst("0?\\.", "0");
        return Formats.apply(width + type, new AsmExpr.Literal((int) assembly.number(value)), 0, line);
    }

    /** Replaces whole words outside strings. */
    private Snippet words(Snippet line, Function<String, Optional<String>> replacement) {
        String text = line.text();
        StringBuilder result = new StringBuilder(text.length());
        int i = 0;
        while (i < text.length()) {
            // RGBDS leaves a name after `#` as it is.
            int end = line.endOfName(line.hashInNames() && text.charAt(i) == '#' ? i + 1 : i);
            String piece = text.substring(i, end > i ? end : Snippet.endOfQuote(text, i) + 1);
            boolean subject = end > i && isSubject(text, i);
            String replaced = end > i && !subject
                    ? replacement.apply(piece).orElseGet(() -> subwords(piece, replacement))
                    : piece;
            result.append(replaced);
            AsmLimits.LINE_LENGTH.check(result.length(), line.location());
            i += piece.length();
        }
        return checked(line, result.toString());
    }

    private static boolean isSubject(String text, int start) {
        return start > 0
                && text.lastIndexOf('(', start) >= Math.max(0, start - 3)
                && NAMES_ITS_SUBJECT
                        .matcher(text)
                        .region(Math.max(0, start - 12), start)
                        .find();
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
