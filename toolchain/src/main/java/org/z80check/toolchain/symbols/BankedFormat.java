package org.z80check.toolchain.symbols;

import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.z80check.emulator.machine.Banking;
import org.z80check.emulator.program.Span;
import org.z80check.emulator.program.Symbol;

/** Rows such as {@code 02:4010 name}, which wlalink and rgblink write. Only wlalink has {@code [headings]}. */
final class BankedFormat {
    static final Pattern LABEL = Pattern.compile("(\\p{XDigit}{1,4}):(\\p{XDigit}{1,8})\\s+([^\\s;]+)\\s*(?:;.*)?");
    private static final Pattern CONSTANT = Pattern.compile("(\\p{XDigit}{1,16})\\s+(\\S+)");
    private static final Pattern SECTION =
            Pattern.compile("(\\p{XDigit}{8}) (\\p{XDigit}{1,4}):\\p{XDigit}+ (\\p{XDigit}{4}) (\\p{XDigit}{8}) .*");
    private static final String WLA_ADVICE =
            "WLA-DX lists the names in an `.ENUM` only if it says EXPORT, and only with"
                    + " `wlalink -S`. Add those, or give the address as a number.";
    private static final String RGBDS_ADVICE = "rgblink lists every label, but only the constants that are exported.";

    private final Rows rows;

    /** By bank and first address: how far a section's place in the file is from that address, and its size. */
    private final NavigableMap<Long, Span> sections = new TreeMap<>();

    private String heading = "";

    private BankedFormat(Rows rows) {
        this.rows = rows;
    }

    static SymbolFile read(Rows rows, boolean wla) {
        BankedFormat format = new BankedFormat(rows);
        rows.each(format::row);
        rows.symbols().replaceAll(format::inSixteenKibBank);
        return rows.finish(true, false, wla || !format.heading.isEmpty() ? WLA_ADVICE : RGBDS_ADVICE);
    }

    /** wlalink's table of source lines is left out: it points at the wrong ones. */
    private void row(String row) {
        if (row.startsWith("[")) {
            heading = row.toLowerCase(Locale.ROOT);
        } else if (heading.equals("[sections]")) {
            Matcher section = SECTION.matcher(row);
            if (section.matches()) {
                Span inFile = new Span((int) Rows.hex(section.group(1)), (int) Rows.hex(section.group(4)));
                sections.put(Rows.hex(section.group(2)) << 16 | Rows.hex(section.group(3)), inFile);
            }
        } else if (heading.equals("[definitions]")
                || (heading.isEmpty() && CONSTANT.matcher(row).matches())) {
            Matcher constant = rows.match(CONSTANT, row, "0000c100 name");
            rows.add(new Symbol(constant.group(2), Rows.hex(constant.group(1)), 0, false));
        } else if (heading.isEmpty() || heading.equals("[labels]")) {
            Matcher label = rows.match(LABEL, row, "00:0150 name");
            // wlalink's notes on the use of RAM look like labels.
            if (!label.group(3).startsWith("RAM_USAGE_")) {
                rows.add(new Symbol(label.group(3), Rows.hex(label.group(2)), (int) Rows.hex(label.group(1)), true));
            }
        }
    }

    /** WLA-DX's banks may have any size. Where a label's section tells its place in the file, that decides. */
    private Symbol inSixteenKibBank(Symbol symbol) {
        long place = (long) symbol.bank() << 16 | symbol.value();
        Map.Entry<Long, Span> section = sections.floorEntry(place);
        if (!symbol.label()
                || section == null
                || place - section.getKey() >= section.getValue().size()) {
            return symbol;
        }
        long inFile = section.getValue().start() + place - section.getKey();
        return new Symbol(symbol.name(), symbol.value(), (int) Math.max(0, inFile / Banking.BANK_SIZE), true);
    }
}
