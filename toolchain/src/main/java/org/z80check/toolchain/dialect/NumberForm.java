package org.z80check.toolchain.dialect;

import java.util.OptionalLong;

/** One way to write a number. */
public record NumberForm(String prefix, String suffix, int radix) {
    private static final long LARGEST = 0xFFFF_FFFFL;

    /** The value of a lower-case token in this form. Digits may be grouped by {@code _} or {@code $}. */
    OptionalLong read(String token) {
        int end = token.length() - suffix.length();
        boolean startsRight = prefix.isEmpty() ? Character.isDigit(token.charAt(0)) : token.startsWith(prefix);
        if (!startsRight || !token.endsWith(suffix) || end <= prefix.length()) {
            return OptionalLong.empty();
        }
        long value = 0;
        for (int i = prefix.length(); i < end; i++) {
            char next = token.charAt(i);
            if (i > prefix.length() && (next == '_' || next == '$') && i + 1 < end) {
                continue;
            }
            int digit = Character.digit(next, radix);
            value = value * radix + digit;
            if (digit < 0 || value > LARGEST) {
                return OptionalLong.empty();
            }
        }
        return OptionalLong.of(value);
    }
}
