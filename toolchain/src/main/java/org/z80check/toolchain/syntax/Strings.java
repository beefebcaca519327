package org.z80check.toolchain.syntax;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.z80check.toolchain.dialect.Dialect;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.dialect.Grammar;

/** The bytes of a quoted string. */
public final class Strings {
    private static final String ESCAPES = "nrt0\\\"'";
    private static final String ESCAPED = "\n\r\t\0\\\"'";

    private Strings() {}

    /** The bytes that all of the grammar's candidates give. */
    public static byte[] bytes(Snippet string, Grammar grammar) {
        byte[] first = bytes(string, grammar.candidates().get(0));
        if (grammar.candidates().anySatisfy(dialect -> !Arrays.equals(first, bytes(string, dialect)))) {
            throw Grammar.ambiguity(string.location(), "assemblers differ on the backslash in " + string.quoted());
        }
        return first;
    }

    static byte[] bytes(Snippet string, Dialect dialect) {
        String text = string.text();
        boolean escapes = text.charAt(0) == '"' || dialect.has(Feature.ESCAPES_IN_SINGLE_QUOTES);
        StringBuilder bytes = new StringBuilder();
        int i = 1;
        while (i < text.length() - 1) {
            char next = text.charAt(i++);
            if (next > '~') {
                throw string.unsupported("strings outside ASCII, whose bytes depend on the file's encoding");
            }
            if (next == '\'' && text.charAt(0) == '\'') {
                if (escapes) {
                    throw string.unsupported("the doubled quote in " + string.quoted());
                }
                i++;
            } else if (next == '\\' && escapes) {
                int escape = ESCAPES.indexOf(text.charAt(i++));
                // Some assemblers read further digits as an octal number.
                if (escape < 0
                        || i == text.length()
                        || (text.charAt(i - 1) == '0' && Character.isDigit(text.charAt(i)))) {
                    throw string.unsupported("the escape `\\" + text.charAt(i - 1) + "` in " + string.quoted());
                }
                next = ESCAPED.charAt(escape);
            }
            bytes.append(next);
        }
        return bytes.toString().getBytes(StandardCharsets.US_ASCII);
    }
}
