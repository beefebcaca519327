package org.z80check.toolchain.assembler;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import org.z80check.emulator.program.Span;

/** Which page of sjasmplus's device each slot of the address space holds. */
final class Pages {
    static final int UNKNOWN = -1;
    static final String NO_DEVICE = "none";

    private final BitSet wrapping = new BitSet();
    private String device = "";
    private int[] pages = {};
    private int chosen;
    private boolean isTouched;

    /** Only the first device is followed. If it is the only one, it also holds for the lines above it. */
    void use(String name) {
        if (device.isEmpty()) {
            pages = switch (name) {
                case "zxspectrumnext" -> new int[] {14, 15, 10, 11, 4, 5, 0, 1};
                case "zxspectrum48", "amstradcpc464", "amstradcpc6128", "amstradcpcplus" -> new int[] {0, 1, 2, 3};
                case "noslot64k" -> new int[] {0};
                default -> name.matches("zxspectrum\\d+") ? new int[] {7, 5, 2, 0} : new int[0];
            };
            chosen = pages.length - 1;
            if (isTouched) {
                forget();
            }
        } else {
            pages = device.equals(name) ? pages : new int[0];
            chosen = UNKNOWN;
        }
        device = name;
    }

    /** With none, sjasmplus ignores what a line says of slots and pages. */
    boolean hasDevice() {
        return !device.isEmpty() && !device.equals(NO_DEVICE);
    }

    /** A slot is named by its number or its first address. */
    int slot(int named) {
        if (pages.length == 0 || named < 0) {
            return UNKNOWN;
        }
        return named < pages.length ? named : named % slotSize() == 0 && named <= 0xFFFF ? named / slotSize() : UNKNOWN;
    }

    void choose(int slot) {
        chosen = slot;
        isTouched = true;
    }

    void mapChosen(int page) {
        isTouched = true;
        if (chosen == UNKNOWN || pages.length == 0) {
            Arrays.fill(pages, UNKNOWN);
        } else {
            pages[chosen] = page;
        }
    }

    void map(int first, int last, int page, boolean wraps) {
        for (int slot = first; slot <= last; slot++) {
            pages[slot] = page == UNKNOWN ? UNKNOWN : page + slot - first;
            wrapping.set(slot, wraps);
        }
    }

    /** For a line that may have chosen any slot and page. */
    void forget() {
        isTouched = true;
        Arrays.fill(pages, UNKNOWN);
        chosen = UNKNOWN;
    }

    boolean wraps() {
        return !wrapping.isEmpty();
    }

    int at(int address) {
        return pages.length == 0 || address > 0xFFFF ? UNKNOWN : pages[address / slotSize()];
    }

    /** The first slot from this address on whose end leads back to its start, in the next page. */
    Optional<Span> wrappingFrom(int address) {
        int slot = wraps() ? wrapping.nextSetBit(address / slotSize()) : UNKNOWN;
        return slot < 0 ? Optional.empty() : Optional.of(new Span(slot * slotSize(), slotSize()));
    }

    void advance(Span slot) {
        int number = slot.start() / slotSize();
        map(number, number, pages[number] == UNKNOWN ? UNKNOWN : pages[number] + 1, true);
    }

    private int slotSize() {
        return 0x10000 / pages.length;
    }
}
