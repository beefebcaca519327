package org.z80check.emulator.machine;

import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.ImmutableByteList;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.z80check.emulator.program.Span;

/**
 * Windows onto a cartridge's ROM, and the addresses whose writes switch them. {@code banks} are 16 KiB each, and {@code unresolved}
 * has the {@link #offset} of each byte that needs an undefined name.
 */
public record Banking(
        ImmutableList<Window> windows,
        ImmutableList<Control> controls,
        ImmutableList<ImmutableByteList> banks,
        IntSet unresolved,
        RamBanking ram) {
    public static final int BANK_SIZE = 0x4000;
    public static final ImmutableIntList AS_ON_ENTRY = IntLists.immutable.empty();
    public static final Banking NONE = new Banking(
            Lists.immutable.empty(),
            Lists.immutable.empty(),
            Lists.immutable.empty(),
            IntSets.immutable.empty(),
            RamBanking.NONE);

    /** Addresses that show one bank at a time. */
    public record Window(Span span, int initialBank) {}

    /** A write here puts {@code value & mask}, shifted left, in those bits of a window's bank number. */
    public record Control(Span span, int window, int mask, int shift, boolean zeroMeansOne) {
        int select(int bank, int value) {
            int field = value & mask;
            int chosen = zeroMeansOne ? Math.max(field, 1) : field;
            return (bank & ~(mask << shift)) | chosen << shift;
        }
    }

    public Banking with(RamBanking other) {
        return new Banking(windows, controls, banks, unresolved, other);
    }

    /** The index of the window that holds an address, or -1. */
    public int windowAt(int address) {
        int index = windows.size() - 1;
        while (index >= 0 && !windows.get(index).span().contains(address)) {
            index--;
        }
        return index;
    }

    /** The cell of banked RAM that shows at an address, or else -1. */
    public int ramCell(IntList now, int address) {
        RamBanking.RamWindow window = ram.windowAt(address);
        int bank = window == null ? RamBanking.NO_RAM : window.bank().applyAsInt(whole(now));
        return window == null || bank == RamBanking.NO_RAM ? -1 : window.cell(bank, address);
    }

    /** Whether any write could change what an address shows. */
    public boolean isSwitchable(int address) {
        return ram.windowAt(address) != null
                || (controls.notEmpty() && (windowAt(address) >= 0 || (address < BANK_SIZE && banks.size() > 0x20)));
    }

    /** The bits of a write to an address that choose anything. */
    public int maskAt(int address) {
        return ram.latches()
                .select(latch -> latch.span().contains(address))
                .injectIntoInt(controlAt(address).map(Control::mask).orElse(0), (bits, latch) -> bits | latch.mask());
    }

    public Optional<Control> controlAt(int address) {
        return controls.detectOptional(control -> control.span().contains(address));
    }

    /** The bank that shows at an address. {@code now} has each window's bank and then each latch's value, or is empty if none has changed. */
    public int bankAt(IntList now, int address) {
        int window = windowAt(address);
        if (window < 0) {
            return now.isEmpty() || address >= BANK_SIZE
                    ? 0
                    : wrap(ram.lowBank().applyAsInt(now));
        }
        int initial = windows.get(window).initialBank();
        return now.isEmpty() || now.get(window) == initial ? initial : wrap(now.get(window));
    }

    /** Whether an address shows another bank than on entry. */
    public boolean isSwitched(IntList now, int address) {
        return now.notEmpty() && bankAt(now, address) != bankAt(AS_ON_ENTRY, address);
    }

    /** The state after a write. */
    public ImmutableIntList after(ImmutableIntList now, int address, int value) {
        IntList before = whole(now);
        int[] next = before.toArray();
        controlAt(address).ifPresent(control -> next[control.window()] = control.select(next[control.window()], value));
        ram.latches().forEachWithIndex((latch, i) -> {
            if (latch.span().contains(address)) {
                next[windows.size() + i] = value & latch.mask();
            }
        });
        ImmutableIntList after = IntLists.immutable.of(next);
        return after.equals(before) ? now : after;
    }

    private IntList whole(IntList now) {
        return now.notEmpty()
                ? now
                : windows.collectInt(Window::initialBank)
                        .newWithAll(ram.latches().collectInt(latch -> 0));
    }

    /** A cartridge ignores the address lines that it has no ROM for, so bank numbers wrap. */
    private int wrap(int bank) {
        return bank % Math.max(1, banks.size());
    }

    /** Where in the ROM a bank has the byte that it shows at an address. */
    public static int offset(int bank, int address) {
        return bank * BANK_SIZE + address % BANK_SIZE;
    }

    /** Where a short ROM ends, the bus reads as $FF. */
    public int read(int bank, int address) {
        ImmutableByteList bytes = banks.get(wrap(bank));
        int offset = address % BANK_SIZE;
        return offset < bytes.size() ? bytes.get(offset) & 0xFF : 0xFF;
    }
}
