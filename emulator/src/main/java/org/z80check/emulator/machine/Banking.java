package org.z80check.emulator.machine;

import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.ImmutableByteList;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.z80check.emulator.program.Span;

/** Windows onto a cartridge's ROM, and the addresses whose writes switch them. {@code banks} are 16 KiB each. */
public record Banking(
        ImmutableList<Window> windows, ImmutableList<Control> controls, ImmutableList<ImmutableByteList> banks) {
    public static final int BANK_SIZE = 0x4000;
    public static final Banking NONE =
            new Banking(Lists.immutable.empty(), Lists.immutable.empty(), Lists.immutable.empty());

    /** Addresses that show one bank at a time. */
    public record Window(Span span, int initialBank) {}

    /** A write here puts {@code value & mask}, shifted left, in those bits of a window's bank number. */
    public record Control(Span span, int window, int mask, int shift, boolean zeroMeansOne) {
        public int select(int bank, int value) {
            int field = value & mask;
            int chosen = zeroMeansOne ? Math.max(field, 1) : field;
            return (bank & ~(mask << shift)) | chosen << shift;
        }
    }

    /** The bank in each window on entry. */
    public ImmutableIntList initialBanks() {
        return windows.collectInt(Window::initialBank);
    }

    /** The index of the window that holds an address, or -1. */
    public int windowAt(int address) {
        return windows.detectIndex(window -> window.span().contains(address));
    }

    public Optional<Control> controlAt(int address) {
        return controls.detectOptional(control -> control.span().contains(address));
    }

    /** A cartridge ignores the address lines that it has no ROM for, so bank numbers wrap. */
    public int wrap(int bank) {
        return bank % Math.max(1, banks.size());
    }

    /** Where a short ROM ends, the bus reads as $FF. */
    public int read(int bank, int address) {
        ImmutableByteList bytes = banks.get(wrap(bank));
        int offset = address % BANK_SIZE;
        return offset < bytes.size() ? bytes.get(offset) & 0xFF : 0xFF;
    }
}
