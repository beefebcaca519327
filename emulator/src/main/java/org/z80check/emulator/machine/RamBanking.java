package org.z80check.emulator.machine;

import java.util.Optional;
import java.util.function.ToIntFunction;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.map.primitive.ImmutableIntIntMap;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.isa.Disassembler;
import org.z80check.emulator.program.Span;

/**
 * The registers that choose banks of RAM, and the windows that they choose for. Its functions take the whole state of
 * the {@link Banking}: each ROM window's bank, and then each latch's value.
 *
 * @param lowBank the bank of ROM that shows below the first ROM window
 */
public record RamBanking(
        ImmutableList<Latch> latches, ImmutableList<RamWindow> windows, ToIntFunction<IntList> lowBank) {
    public static final RamBanking NONE = new RamBanking(Lists.immutable.empty(), Lists.immutable.empty(), state -> 0);

    /** In place of a bank: the window shows what it would without any RAM. */
    public static final int NO_RAM = -1;

    /** In place of a bank: nothing answers there. It shares the cells of the banks that hold no variable. */
    public static final int DISABLED = -2;

    /** It keeps some bits of what is written to it, and starts at 0. */
    public record Latch(Span span, int mask) {}

    /** {@code starts} has the first cell of each bank that holds a variable. All other banks share the cells from {@code elsewhere}. */
    public record RamWindow(
            Span span, ToIntFunction<IntList> bank, ImmutableIntIntMap starts, int elsewhere, boolean canBeDisabled) {
        public int cell(int inBank, int address) {
            return starts.getIfAbsent(inBank, elsewhere) + address - span.start();
        }

        Optional<String> describe(int cell) {
            return starts.keyValuesView()
                    .detectOptional(bank -> new Span(bank.getTwo(), span.size()).contains(cell))
                    .map(bank ->
                            Disassembler.hexWord(span.start() + cell - bank.getTwo()) + " in bank " + bank.getOne())
                    .or(() -> Optional.of(Disassembler.hexWord(span.start() + cell - elsewhere) + " in another bank"
                                    + (canBeDisabled ? " or while it is disabled" : ""))
                            .filter(unused -> new Span(elsewhere, span.size()).contains(cell)));
        }
    }

    /** Such as {@code $D000 in bank 2}. */
    public Optional<String> describe(int cell) {
        return windows.stream()
                .flatMap(window -> window.describe(cell).stream())
                .findFirst();
    }

    public @Nullable RamWindow windowAt(int address) {
        for (int i = 0; i < windows.size(); i++) {
            if (windows.get(i).span().contains(address)) {
                return windows.get(i);
            }
        }
        return null;
    }
}
