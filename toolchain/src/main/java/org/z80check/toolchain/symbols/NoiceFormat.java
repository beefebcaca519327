package org.z80check.toolchain.symbols;

import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.map.MutableMap;
import org.z80check.toolchain.files.Siblings;

/** The {@code .noi} file of SDCC's linker. Debug builds list source lines as symbols. */
final class NoiceFormat {
    static final Pattern ROW = Pattern.compile("DEF (\\S+) 0x(\\p{XDigit}{1,8})");
    private static final Pattern C_LINE = Pattern.compile("C\\$([^$]+)\\$(\\d{1,9})\\$.*");
    private static final Pattern ASSEMBLY_LINE = Pattern.compile("A\\$([\\w.-]+)\\$(\\d{1,9})");

    private NoiceFormat() {}

    static SymbolFile read(Rows rows) {
        MutableMap<String, Optional<String>> sources = Maps.mutable.empty();
        rows.each(row -> {
            if (!row.startsWith("DEF")) {
                return;
            }
            Matcher definition = rows.match(ROW, row, "DEF _name 0x200");
            String name = definition.group(1);
            long value = Rows.hex(definition.group(2));
            Matcher c = C_LINE.matcher(name);
            Matcher assembly = ASSEMBLY_LINE.matcher(name);
            if (c.matches()) {
                rows.addLine(value, (int) (value >> 16), c.group(1), Integer.parseInt(c.group(2)));
            } else if (assembly.matches()) {
                sources.getIfAbsentPutWithKey(assembly.group(1), module -> source(rows.path(), module))
                        .ifPresent(file ->
                                rows.addLine(value, (int) (value >> 16), file, Integer.parseInt(assembly.group(2))));
            } else if (!name.contains("$")) {
                rows.addWide(
                        name, value, !name.startsWith("l__") && !name.startsWith("s__") && !name.startsWith(".__"));
            }
        });
        return rows.finish(
                false, false, "C names start with `_`. SDCC lists only global names, unless you assemble with `-a`.");
    }

    /** The linker names the module, not its file. */
    private static Optional<String> source(Path symbols, String module) {
        return Stream.of(module + ".s", module + ".asm")
                .filter(name -> Siblings.find(symbols, name).isPresent())
                .findFirst();
    }
}
