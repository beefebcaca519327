package org.z80check.toolchain.symbols;

import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.set.MutableSet;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.emulator.program.SourceLine;
import org.z80check.emulator.program.Symbol;

/** The lines of a symbol file, and the entries that have been read from them. */
final class Rows {
    private static final int MOST_SYMBOLS = 500_000;
    private static final int LONGEST_ROW = 4096;

    private final Path path;
    private final String text;
    private final MutableList<Symbol> symbols = Lists.mutable.empty();
    private final MutableList<SourceLine> lines = Lists.mutable.empty();
    private int number;

    Rows(Path path, String text) {
        this.path = path;
        this.text = text;
    }

    Path path() {
        return path;
    }

    /** Gives each row that is neither blank nor a comment to {@code reader}, without the spaces around it. */
    void each(Consumer<String> reader) {
        number = 0;
        text.lines().forEach(line -> {
            number++;
            if (line.length() > LONGEST_ROW) {
                throw error("past the limit of " + LONGEST_ROW + " characters in one line", "");
            }
            if (!line.isBlank() && !line.strip().startsWith(";")) {
                reader.accept(line.strip());
            }
        });
    }

    /** The groups of a row that must have this shape. */
    Matcher match(Pattern shape, String row, String example) {
        Matcher matcher = shape.matcher(row);
        if (!matcher.matches()) {
            throw error(
                    "expected a row such as `" + example + "`",
                    "The file may be cut short or damaged. Build it again.");
        }
        return matcher;
    }

    void add(Symbol symbol) {
        symbols.add(symbol);
        checkCount();
    }

    /** A label whose bank, if it has one, is in the bits above its address. */
    void addWide(String name, long value, boolean label) {
        boolean banked = label && value > 0xFFFF;
        add(new Symbol(name, banked ? value & 0xFFFF : value, banked ? (int) (value >> 16) : 0, label));
    }

    void addLine(long address, int bank, String file, int line) {
        lines.add(new SourceLine((int) (address & 0xFFFF), bank, new Location(file, line, 0), ""));
        checkCount();
    }

    MutableList<Symbol> symbols() {
        return symbols;
    }

    InputException error(String problem, String advice) {
        return new Location(path.toString(), number, 0).error(problem, advice);
    }

    SymbolFile finish(boolean banked, boolean ignoreCase, String advice) {
        return new SymbolFile(path, distinct(), lines.toImmutable(), banked, ignoreCase, advice);
    }

    /** Negative constants are written as 32 or 64 bits of two's complement. */
    static long hex(String digits) {
        return (int) Long.parseUnsignedLong(digits, 16);
    }

    /** A name that stands for several addresses gets each as a suffix, so that none is picked by chance. */
    private ImmutableList<Symbol> distinct() {
        MutableMap<String, Symbol> first = Maps.mutable.empty();
        MutableSet<String> ambiguous = Sets.mutable.empty();
        for (Symbol symbol : symbols) {
            Symbol earlier = first.getIfAbsentPut(symbol.name(), symbol);
            if (earlier.value() != symbol.value()
                    || (earlier.label() && symbol.label() && earlier.bank() != symbol.bank())) {
                ambiguous.add(symbol.name());
            }
        }
        return symbols.collect(symbol -> ambiguous.contains(symbol.name()) ? suffixed(symbol) : symbol)
                .toImmutable();
    }

    private static Symbol suffixed(Symbol symbol) {
        String name = String.format("%s@%02x_%04x", symbol.name(), (byte) symbol.bank(), (short) symbol.value());
        return new Symbol(name, symbol.value(), symbol.bank(), symbol.label());
    }

    private void checkCount() {
        if (symbols.size() + lines.size() > MOST_SYMBOLS) {
            throw error(String.format(Locale.ROOT, "past the limit of %,d symbols and source lines", MOST_SYMBOLS), "");
        }
    }
}
