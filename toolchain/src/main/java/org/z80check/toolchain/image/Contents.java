package org.z80check.toolchain.image;

import org.eclipse.collections.api.factory.primitive.ByteLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.machine.Banking;
import org.z80check.emulator.program.Platform;
import org.z80check.emulator.program.Segment;

/** The bytes of an image, and the machine that they are for. */
record Contents(Cpu cpu, Platform platform, ImmutableList<Segment> segments) {
    static Segment segment(int address, int bank, byte[] bytes, boolean rom) {
        return new Segment(address, bank, ByteLists.immutable.of(bytes), Segment.Content.UNKNOWN, rom, Segment.FIXED);
    }

    /** Whether the cartridge, if this is one, answers at an address. */
    boolean isRom(long address) {
        return address >= 0 && address < platform.romEnd() && segments.get(0).rom();
    }

    /** The bank that a symbol file means. Bank 0 and no bank at all both stand for the one that is there at power-on. */
    int bank(long address, int stated) {
        if (!isRom(address) || (platform.isGameBoy() && address < Banking.BANK_SIZE)) {
            return 0;
        }
        return stated > 0 ? stated : (int) address / Banking.BANK_SIZE;
    }
}
