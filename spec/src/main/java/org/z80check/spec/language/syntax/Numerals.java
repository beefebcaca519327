package org.z80check.spec.language.syntax;

import java.util.Locale;
import org.z80check.emulator.ir.Range;
import org.z80check.emulator.text.InputException;
import org.z80check.emulator.text.Location;

/** Reads the number forms that assemblers and C use. */
final class Numerals {
    private Numerals() {}

    static long value(String written, Location location) {
        if (written.startsWith("'")) {
            return written.charAt(1);
        }
        String text = written.toLowerCase(Locale.ROOT).replace("_", "");
        int radix = 10;
        String digits = text;
        if (text.startsWith("$") || text.startsWith("0x")) {
            radix = 16;
            digits = text.substring(text.startsWith("$") ? 1 : 2);
        } else if (text.endsWith("h")) {
            radix = 16;
            digits = text.substring(0, text.length() - 1);
        } else if (text.startsWith("%") || text.startsWith("0b")) {
            radix = 2;
            digits = text.substring(text.startsWith("%") ? 1 : 2);
        }
        long value = 0;
        for (int i = 0; i < Math.max(1, digits.length()); i++) {
            int digit = digits.isEmpty() ? -1 : Character.digit(digits.charAt(i), radix);
            if (digit < 0) {
                throw new InputException(
                        location,
                        "`" + written + "` is not a number",
                        "Write numbers as 42, $2A, 0x2A, 2Ah or %101010.");
            }
            if (value > (Range.LIMIT - digit) / radix) {
                throw new InputException(location, "this number needs more than 62 bits");
            }
            value = value * radix + digit;
        }
        return value;
    }
}
