package org.z80check.toolchain.symbols;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.z80check.emulator.program.Symbol;

/** Rows that an assembler could read back: sjasmplus's and pasmo's {@code name EQU value}, and spasm's {@code NAME = $9D95}. */
final class EquateFormat {
    static final Pattern ROW = Pattern.compile(
            "(?i)([^\\s:=]++):?\\s*+(EQU\\s|=)\\s*(?:(?:0x|\\$|#)(\\p{XDigit}{1,16})|(\\p{XDigit}{1,16})H|(\\d{1,10}))");

    private boolean spasm = true;

    private EquateFormat() {}

    static SymbolFile read(Rows rows) {
        EquateFormat format = new EquateFormat();
        rows.each(row -> {
            Matcher equate = rows.match(ROW, row, "name EQU 0x8000");
            String name = equate.group(1);
            long value = equate.group(5) != null
                    ? Long.parseLong(equate.group(5))
                    : Rows.hex(equate.group(equate.group(3) != null ? 3 : 4));
            // spasm ignores letter case, and writes capitals.
            format.spasm &= equate.group(2).equals("=") && name.equals(name.toUpperCase(Locale.ROOT));
            rows.add(new Symbol(name, value, 0, true));
        });
        return rows.finish(
                false,
                format.spasm,
                format.spasm
                        ? ""
                        : "sjasmplus writes a name in full, as `module.label.local`. pasmo leaves out LOCAL and DEFL names.");
    }
}
