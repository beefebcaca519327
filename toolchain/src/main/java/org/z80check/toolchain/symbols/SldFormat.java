package org.z80check.toolchain.symbols;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.program.Symbol;

/** sjasmplus's source-level debugging data: file, line, macro's file, macro's line, page, value, type, data. */
final class SldFormat {
    static final String START = "|SLD.data.version|";
    private static final Pattern ROW = Pattern.compile(
            "([^|]*)\\|(\\d{1,9})[^|]*\\|([^|]*)\\|(\\d{1,9})[^|]*\\|(-?\\d{1,9})\\|(-?\\d{1,10})\\|([^|]*)\\|(.*)");
    private static final Set<String> NO_SYMBOL = Set.of("+module", "+endmod", "+macro");

    private SldFormat() {}

    static SymbolFile read(Rows rows) {
        rows.each(row -> {
            if (!row.startsWith(START) && !row.startsWith("||")) {
                row(rows.match(ROW, row, "game.asm|13||0|2|32771|T|"), rows);
            }
        });
        return rows.finish(false, false, "sjasmplus writes a name in full, as `module.label.local`.");
    }

    private static void row(Matcher row, Rows rows) {
        int page = Integer.parseInt(row.group(5));
        long value = Long.parseLong(row.group(6));
        if (row.group(7).equals("T")) {
            // An instruction that a macro made is shown where the macro has it.
            int inMacro = Integer.parseInt(row.group(4));
            String file = inMacro > 0 && !row.group(3).isEmpty() ? row.group(3) : row.group(1);
            rows.addLine(value, Math.max(0, page), file, inMacro > 0 ? inMacro : Integer.parseInt(row.group(2)));
        } else if (row.group(7).equals("L")) {
            ImmutableList<String> parts = Lists.immutable.of(row.group(8).split(",", -1));
            String name = parts.take(3).reject(String::isEmpty).makeString(".");
            if (!name.isEmpty() && parts.noneSatisfy(NO_SYMBOL::contains)) {
                boolean label = !parts.contains("+equ") && !parts.contains("+struct_def");
                rows.add(new Symbol(name, value, Math.max(0, page), label));
            }
        }
    }
}
