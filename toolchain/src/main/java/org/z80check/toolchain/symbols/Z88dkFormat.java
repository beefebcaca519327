package org.z80check.toolchain.symbols;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.MutableSet;
import org.z80check.emulator.program.Symbol;

/** z88dk's map: {@code name = $8000 ; kind, scope, mark, module, section, file:line}. */
record Z88dkFormat(Rows rows, MutableSet<String> publicNames, MutableList<Symbol> locals) {
    static final Pattern ROW = Pattern.compile("([^\\s=]++)\\s*= \\$(\\p{XDigit}{1,16}) ;(.*)");
    private static final Pattern PLACE = Pattern.compile("(.+?)(?:::.*)?:(\\d{1,9})");
    private static final int FIELDS = 6;

    static SymbolFile read(Rows rows) {
        Z88dkFormat format = new Z88dkFormat(rows, Sets.mutable.empty(), Lists.mutable.empty());
        rows.each(row -> format.row(rows.match(ROW, row, "name = $8000 ; addr, public")));
        format.locals.reject(local -> format.publicNames.contains(local.name())).each(rows::add);
        return rows.finish(
                false, false, "C names start with `_`. A name that is not public can also be given as `module.name`.");
    }

    private void row(Matcher row) {
        String name = row.group(1);
        long value = Rows.hex(row.group(2));
        MutableList<String> fields =
                Lists.mutable.of(row.group(3).split(",", FIELDS)).collect(String::strip);
        while (fields.size() < FIELDS) {
            fields.add("");
        }
        if (name.startsWith("__C_LINE_") || name.startsWith("__ASM_LINE_")) {
            Matcher place = PLACE.matcher(fields.get(5));
            if (place.matches()) {
                rows.addLine(value, (int) (value >> 16), place.group(1), Integer.parseInt(place.group(2)));
            }
        } else if (fields.get(1).equals("local") && !fields.get(3).isEmpty()) {
            rows.addWide(fields.get(3) + "." + name, value, fields.get(0).equals("addr"));
            Symbol qualified = rows.symbols().getLast();
            locals.add(new Symbol(name, qualified.value(), qualified.bank(), qualified.label()));
        } else {
            publicNames.add(name);
            rows.addWide(name, value, fields.get(0).equals("addr"));
        }
    }
}
