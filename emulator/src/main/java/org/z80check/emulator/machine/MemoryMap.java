package org.z80check.emulator.machine;

import java.util.Arrays;
import java.util.function.IntConsumer;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.map.primitive.ImmutableIntIntMap;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.program.Span;

/** What each address holds on entry, and what may be done to it. Ports get cells above the 64 KiB of memory. */
public final class MemoryMap {
    /** What a read of each port gives. */
    public static final int PORTS_IN = 0x10000;
    /** What was last written to each port. */
    public static final int PORTS_OUT = 0x10100;

    public static final int SIZE = 0x10200;

    /** Only the harness reads these. For each 16 KiB of ROM, a word tells the bank that shows there, or is $FFFF if RAM does. */
    public static final int BANKS_SHOWN = SIZE;

    /** From here on, banked RAM and devices have their cells. */
    public static final int FAR = BANKS_SHOWN + 6;

    /** The program gives the byte its value. Any other byte is garbage until it is written. */
    public static final int GIVEN = 1;
    /** The routine may write the byte, or use the port. */
    public static final int PERMITTED = 2;
    /** A write has no effect. */
    public static final int ROM = 4;
    /** The byte is another view of the one 8 KiB below. */
    public static final int MIRROR = 8;
    /** Its value needs an undefined name. */
    public static final int UNRESOLVED = 16;
    /** The harness writes it before each case. */
    public static final int INPUT = 32;
    /** It lies in the program, even if the contract has made it a variable. */
    public static final int EXECUTABLE = 64;
    /** A write switches banks. */
    public static final int MAPPER = 128;

    /** No attribute of the map, but of a moment: the program or this case has put a byte there. */
    public static final int HELD = 256;

    /** A region is a set of the attributes above. */
    static final int REGIONS = 2 * HELD;

    /** A write needs more than a store unless these attributes come to {@link #PERMITTED} alone. */
    public static final int WRITE_ATTRIBUTES = GIVEN | PERMITTED | ROM | MIRROR | UNRESOLVED | MAPPER;

    private static final int MIRROR_DISTANCE = 0x2000;
    private static final byte[] BLANK_PAGE = new byte[0x100];

    private final byte[] values;
    private final byte[] attributes;
    private final Banking banking;
    private final int present;
    private final boolean maySwitch;
    private final ImmutableIntIntMap noiseSources;
    private final @Nullable Consulted consulted;

    private MemoryMap(MemoryMap same, Consulted consulted) {
        values = same.values;
        attributes = same.attributes;
        banking = same.banking;
        present = same.present;
        maySwitch = same.maySwitch;
        noiseSources = same.noiseSources;
        this.consulted = consulted;
    }

    private MemoryMap(Builder builder) {
        consulted = null;
        values = builder.values;
        attributes = builder.attributes;
        banking = builder.banking;
        present = builder.present;
        maySwitch = builder.switches
                || banking.ram().windows().notEmpty()
                || banking.ram().latches().notEmpty()
                || banking.controls()
                        .anySatisfy(control -> has(canonical(control.span().start()), PERMITTED));
        noiseSources = builder.noiseSources.toImmutable();
    }

    /** The same map, which notes each byte that it is asked about. */
    MemoryMap noting(Consulted notes) {
        return new MemoryMap(this, notes);
    }

    /** Whether the address has any of the attributes. */
    public boolean has(int address, int wanted) {
        return (attributes(address) & wanted) != 0;
    }

    public boolean isPlainlyWritable(int address) {
        return (attributes(address) & WRITE_ATTRIBUTES) == PERMITTED;
    }

    /** The value of a {@link #GIVEN} byte. */
    public int value(int address) {
        return values[noted(address)] & 0xFF;
    }

    /** A cell's own. */
    public int attributes(int cell) {
        return attributes[noted(cell)] & 0xFF;
    }

    public int canonical(int address) {
        return has(address, MIRROR) ? address - MIRROR_DISTANCE : address;
    }

    /** The cell that an address stands for, with some banks switched in. */
    public int cell(int address, IntList banks) {
        int banked = banking.ramCell(banks, address);
        return banked >= 0 ? banked : canonical(address);
    }

    /** The number of its cells. */
    public int size() {
        return values.length;
    }

    /** Whether the routine may switch banks, so that it is worth compiling for. */
    public boolean maySwitch() {
        return maySwitch;
    }

    /** The first of the two cells of {@link #BANKS_SHOWN} for an address in ROM. */
    public static int bankShown(int address) {
        return BANKS_SHOWN + 2 * (address / Banking.BANK_SIZE);
    }

    /** The byte at an address, if that is in a bank of ROM that has been switched in or tells of one. Otherwise, -1. */
    public int switchedByte(int address, IntList banks) {
        if (address >= BANKS_SHOWN && address < FAR) {
            int last = ((address - BANKS_SHOWN) / 2 + 1) * Banking.BANK_SIZE - 1;
            int bank = banking.ramCell(banks, last) >= 0 ? 0xFFFF : banking.bankAt(banks, last);
            return bank >> (8 * (address - BANKS_SHOWN & 1)) & 0xFF;
        }
        if (!banking.isSwitched(banks, address) || banking.ramCell(banks, address) >= 0) {
            return -1;
        }
        int bank = banking.bankAt(banks, address);
        if (consulted != null) {
            consulted.romOffsets().set(Banking.offset(bank, address));
        }
        return banking.read(bank, address);
    }

    /** The source of {@link Garbage#noise} that a cell or a port's cell reads from. It is 0 for ordinary memory. */
    public int noiseSource(int cell) {
        return noiseSources.get(cell);
    }

    public Banking banking() {
        return banking;
    }

    /** The bank that shows at an address on entry. */
    public int initialBank(int address) {
        return banking.bankAt(Banking.AS_ON_ENTRY, address);
    }

    /** An address's attributes, with those of the byte that it mirrors. Any bank that has been switched in is program. */
    public int region(int address, IntList banks, boolean written) {
        int cell = cell(address, banks);
        int own = attributes(cell) | (cell >= FAR ? 0 : attributes(address));
        if (cell >= FAR || !banking.isSwitched(banks, address)) {
            return own | (written || (own & GIVEN) != 0 ? HELD : 0);
        }
        boolean unresolved = banking.unresolved().contains(Banking.offset(banking.bankAt(banks, address), address));
        return (own & ~(UNRESOLVED | INPUT)) | EXECUTABLE | (unresolved ? UNRESOLVED : HELD);
    }

    /** As on entry. */
    public int region(int address) {
        return region(address, Banking.AS_ON_ENTRY, false);
    }

    /** What is known of an address's region at any moment. Unless the routine {@link #maySwitch}, that is before a bank is switched. */
    public Expr region(Expr address) {
        return address.isConstant() && !mayBeSwitched(address)
                ? Monitor.REGION.and(HELD).or(Expr.of(region((int) address.min())))
                : Monitor.REGION.and(present | (banking.unresolved().isEmpty() || !maySwitch ? 0 : UNRESOLVED));
    }

    /** Whether the routine may have put another bank at an address. */
    public boolean mayBeSwitched(Expr address) {
        return maySwitch && (!address.isConstant() || banking.isSwitchable((int) address.min()));
    }

    public ImmutableIntIntMap noiseSources() {
        return noiseSources;
    }

    /** It skips blank pages, of which a small program leaves nearly all. */
    void forEachGiven(IntConsumer action) {
        for (int start = 0; start < attributes.length; start += BLANK_PAGE.length) {
            int end = Math.min(attributes.length, start + BLANK_PAGE.length);
            if (!Arrays.equals(attributes, start, end, BLANK_PAGE, 0, BLANK_PAGE.length)) {
                for (int cell = start; cell < end; cell++) {
                    if (has(cell, GIVEN)) {
                        action.accept(cell);
                    }
                }
            }
        }
    }

    byte[] attributes() {
        return attributes;
    }

    private int noted(int cell) {
        if (consulted != null) {
            consulted.cells().set(cell);
        }
        return cell;
    }

    /** Starts as 64 KiB of garbage that may not be written. It must not be used after {@link #build}. */
    public static final class Builder {
        private byte[] values = new byte[FAR];
        private byte[] attributes = new byte[FAR];
        private final MutableIntIntMap noiseSources = IntIntMaps.mutable.empty();
        private Banking banking = Banking.NONE;
        private boolean switches;
        private int present = MIRROR | MAPPER | HELD;

        /** Call this first: the other methods follow mirrors. */
        public void mirror(Span span) {
            Arrays.fill(attributes, span.start(), span.end(), (byte) MIRROR);
        }

        public int canonical(int address) {
            return (attributes[address] & MIRROR) != 0 ? address - MIRROR_DISTANCE : address;
        }

        /** Makes some addresses memory of their own, whatever they were. */
        public void clear(Span span) {
            Arrays.fill(attributes, span.start(), span.end(), (byte) 0);
        }

        /** Has a cell read as something new each time. No write sticks, so compiled code never finds a value in it. */
        public void makeVolatile(int cell, int source) {
            noiseSources.put(cell, source);
            mark(cell, ROM);
        }

        public void give(int address, int value) {
            values[canonical(address)] = (byte) value;
            mark(address, GIVEN | EXECUTABLE);
        }

        public void mark(int address, int added) {
            int at = canonical(address);
            attributes[at] = (byte) (attributes[at] | added);
            present |= added;
        }

        public void unmark(int address, int removed) {
            int at = canonical(address);
            attributes[at] = (byte) (attributes[at] & ~removed);
        }

        public boolean has(int address, int wanted) {
            return (attributes[canonical(address)] & wanted) != 0;
        }

        public int value(int address) {
            return values[canonical(address)] & 0xFF;
        }

        public void banking(Banking switching) {
            banking = switching;
            switching
                    .controls()
                    .each(control -> control.span()
                            .addresses()
                            .forEach(at -> attributes[at] = (byte) (attributes[at] | MAPPER)));
        }

        /** Says that the harness may switch banks, even if the routine may not. */
        public void expectSwitching() {
            switches = true;
        }

        /** Adds cells for a bank of RAM that holds what the program gives at some addresses, and gives the first. */
        public int addBank(Span window) {
            int first = addCells(window.size());
            System.arraycopy(values, window.start(), values, first, window.size());
            for (int i = 0; i < window.size(); i++) {
                attributes[first + i] = has(window.start() + i, ROM) ? 0 : attributes[window.start() + i];
            }
            return first;
        }

        /** Adds cells that no address stands for, and gives the first. */
        public int addCells(int count) {
            int first = values.length;
            values = Arrays.copyOf(values, first + count);
            attributes = Arrays.copyOf(attributes, first + count);
            return first;
        }

        /** Call it after {@link #banking}. */
        public void ramBanking(RamBanking ram) {
            banking = banking.with(ram);
            ram.latches()
                    .each(latch ->
                            latch.span().addresses().forEach(at -> attributes[at] = (byte) (attributes[at] | MAPPER)));
        }

        public MemoryMap build() {
            return new MemoryMap(this);
        }
    }
}
