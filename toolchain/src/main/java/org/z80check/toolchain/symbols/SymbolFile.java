package org.z80check.toolchain.symbols;

import java.nio.file.Path;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.program.SourceLine;
import org.z80check.emulator.program.Symbol;

/**
 * What a symbol file says. If it is {@code banked}, each label comes with its bank and is known to be no constant.
 * {@code advice} helps a user who misses a name in it.
 */
public record SymbolFile(
        Path path,
        ImmutableList<Symbol> symbols,
        ImmutableList<SourceLine> lines,
        boolean banked,
        boolean ignoreCase,
        String advice) {}
