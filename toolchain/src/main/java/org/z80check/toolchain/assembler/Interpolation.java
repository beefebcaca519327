package org.z80check.toolchain.assembler;

import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.z80check.toolchain.syntax.AsmExpr;
import org.z80check.toolchain.syntax.AsmLimits;
import org.z80check.toolchain.syntax.Formats;
import org.z80check.toolchain.syntax.Snippet;
import org.z80check.toolchain.syntax.Strings;

/** Replaces RGBDS's macro arguments and names in braces. Within a string, what they stand for is taken literally. */
final class Interpolation {
    private final Assembly assembly;
    private final Optional<MacroCall> call;
    private final Supplier<Optional<String>> serial;
    private final Snippet line;
    private final String text;
    private int position;

    Interpolation(Assembly assembly, Optional<MacroCall> call, Supplier<Optional<String>> serial, Snippet line) {
        this.assembly = assembly;
        this.call = call;
        this.serial = serial;
        this.line = line;
        this.text = line.text();
    }

    String replaced() {
        StringBuilder result = new StringBuilder(2 * text.length());
        char quote = 0;
        while (position < text.length()) {
            char next = text.charAt(position);
            Optional<String> replacement = next == '{' || next == '\\' ? replacement(0) : Optional.empty();
            if (replacement.isPresent()) {
                result.append(quote == 0 ? replacement.get() : Strings.escaped(replacement.get()));
                AsmLimits.LINE_LENGTH.check(result.length(), line.location());
            } else {
                boolean opens =
                        quote == 0 && (next == '"' || (next == '\'' && Snippet.endOfQuote(text, position) > position));
                quote = opens ? next : next == quote ? 0 : quote;
                int end = Math.min(text.length(), position + (next == '\\' ? 2 : 1));
                result.append(text, position, end);
                position = end;
            }
        }
        return result.toString();
    }

    /** What the text at the position stands for, if it is an argument or in braces. */
    private Optional<String> replacement(int depth) {
        AsmLimits.NESTING.check(depth, line.location());
        if (text.charAt(position) == '{') {
            position++;
            return Optional.of(formatted(upTo('}', depth)));
        }
        char letter = position + 1 < text.length() && text.charAt(position) == '\\' ? text.charAt(position + 1) : ' ';
        if ("123456789<#@".indexOf(letter) < 0) {
            return Optional.empty();
        }
        position += 2;
        if (letter == '@') {
            return Optional.of(serial.get().orElseThrow(() -> line.error("`\\@` is outside any macro or repeat")));
        }
        MacroCall macro = call.orElseThrow(() -> line.error("`\\" + letter + "` is outside any macro"));
        return Optional.of(
                switch (letter) {
                    // An empty last argument takes a comma of its own, or it would be dropped when it is passed on.
                    case '#' ->
                        macro.arguments()
                                .makeString(
                                        "",
                                        ",",
                                        macro.arguments()
                                                        .getLastOptional()
                                                        .filter(String::isEmpty)
                                                        .isPresent()
                                                ? ","
                                                : "");
                    case '<' -> macro.argument(number(upTo('>', depth)), line);
                    default -> macro.argument(letter - '0', line);
                });
    }

    private String upTo(char closer, int depth) {
        StringBuilder inner = new StringBuilder();
        while (position < text.length() && text.charAt(position) != closer) {
            inner.append(replacement(depth + 1).orElseGet(() -> String.valueOf(text.charAt(position++))));
            AsmLimits.LINE_LENGTH.check(inner.length(), line.location());
        }
        if (position++ == text.length()) {
            throw line.error("expected `" + closer + "`");
        }
        return inner.toString();
    }

    private String formatted(String inner) {
        int colon = inner.indexOf(':');
        String name = StringUtils.stripStart(inner.substring(colon + 1), "#");
        Optional<String> string = assembly.names().usedText(name);
        AsmExpr value = string.<AsmExpr>map(AsmExpr.Text::new).orElseGet(() -> new AsmExpr.Literal(number("#" + name)));
        String usual = string.isPresent() ? "s" : "#X";
        return Formats.apply(
                colon < 0 ? usual : inner.substring(0, colon),
                value,
                assembly.names().literals().digits().precision(),
                line);
    }

    private int number(String name) {
        return call.isPresent() && (name.equals("_NARG") || name.equals("#_NARG"))
                ? call.get().arguments().size()
                : (int) assembly.number(line.withText(name.equals("#@") ? "@" : name));
    }
}
