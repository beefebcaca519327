package org.z80check.emulator.program;

/** The parts of a Game Boy's address space that the screen or a bank register has a say in. */
public final class GameBoyMemory {
    public static final Span VIDEO_RAM = new Span(0x8000, 0x2000);
    public static final Span CARTRIDGE_RAM = new Span(0xA000, 0x2000);
    public static final Span BANKED_WORK_RAM = new Span(0xD000, 0x1000);
    public static final Span OAM = new Span(0xFE00, 0xA0);

    /** A write here enables or disables cartridge RAM. */
    public static final Span RAM_ENABLE = new Span(0, 0x2000);

    /** A write here chooses its bank. */
    public static final Span RAM_CHOICE = new Span(0x4000, 0x2000);

    private GameBoyMemory() {}

    public static boolean isBankedRam(long address) {
        return address == (char) address
                && (VIDEO_RAM.contains((int) address)
                        || CARTRIDGE_RAM.contains((int) address)
                        || BANKED_WORK_RAM.contains((int) address));
    }
}
