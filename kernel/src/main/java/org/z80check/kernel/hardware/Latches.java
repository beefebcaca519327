package org.z80check.kernel.hardware;

import java.util.function.ToIntFunction;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.z80check.emulator.machine.RamBanking;
import org.z80check.emulator.program.Span;

/** Gathers the registers of a {@link RamBanking}. Each is known by a function of the whole banking's state. */
public final class Latches {
    private static final int MBC1_UPPER_SHIFT = 5;

    private final MutableList<RamBanking.Latch> all = Lists.mutable.empty();
    private final int romWindows;
    private ToIntFunction<IntList> lowBank = state -> 0;

    public Latches(int romWindows) {
        this.romWindows = romWindows;
    }

    ToIntFunction<IntList> add(Span span, int mask) {
        int index = romWindows + all.size();
        all.add(new RamBanking.Latch(span, mask));
        return state -> state.get(index);
    }

    /** In mode 1, the upper two bits of an MBC1's ROM bank also choose the bank of RAM, and the bank of ROM at $0000. */
    ToIntFunction<IntList> mbc1UpperBits() {
        ToIntFunction<IntList> mode = add(new Span(0x6000, 0x2000), 1);
        ToIntFunction<IntList> upper = state -> mode.applyAsInt(state) * (state.get(0) >> MBC1_UPPER_SHIFT & 3);
        lowBank = state -> upper.applyAsInt(state) << MBC1_UPPER_SHIFT;
        return upper;
    }

    public RamBanking with(ImmutableList<RamBanking.RamWindow> windows) {
        return new RamBanking(all.toImmutable(), windows, lowBank);
    }
}
