package org.z80check.toolchain.symbols;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.z80check.emulator.program.Symbol;

/** What {@code rgblink -m} writes: labels under the heading of their bank. */
final class RgblinkMapFormat {
    static final Pattern HEADING = Pattern.compile("(?i)(?:ROM[0X]?|[VWS]RAM[0X]?|HRAM|OAM) bank #(\\d{1,5}).*");
    private static final Pattern LABEL = Pattern.compile("\\$(\\p{XDigit}{4}) = (\\S+)");

    private int bank;

    private RgblinkMapFormat() {}

    static SymbolFile read(Rows rows) {
        RgblinkMapFormat format = new RgblinkMapFormat();
        rows.each(row -> {
            Matcher heading = HEADING.matcher(row);
            Matcher label = LABEL.matcher(row);
            if (heading.matches()) {
                format.bank = Integer.parseInt(heading.group(1));
            } else if (label.matches()) {
                rows.add(new Symbol(label.group(2), Rows.hex(label.group(1)), format.bank, true));
            }
        });
        return rows.finish(true, false, "A map file lists no constants. `rgblink -n` writes the exported ones.");
    }
}
