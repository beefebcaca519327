package org.z80check.analysis.build;

import java.util.OptionalLong;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.program.GameBoyMemory;
import org.z80check.emulator.program.GameBoyRegisters;
import org.z80check.emulator.program.Platform;
import org.z80check.kernel.hardware.BankedRam;

/** What a platform has in its address space, beside the program. */
public record Hardware(Platform platform) {
    /** The joypad, serial, timer, interrupt, sound status, screen status, DMA, speed, infrared and palette data. */
    private static final ImmutableIntList GAME_BOY_VOLATILE = IntLists.immutable.of(
            0xFF00, 0xFF01, 0xFF02, 0xFF04, 0xFF05, 0xFF0F, 0xFF26, 0xFF41, 0xFF44, 0xFF4D, 0xFF55, 0xFF56, 0xFF68,
            0xFF69, 0xFF6A, 0xFF6B, 0xFF76, 0xFF77);

    private static final ImmutableIntList GAME_BOY_REGIONS =
            IntLists.immutable.of(0x8000, 0xA000, 0xC000, 0xE000, 0xFE00, 0xFEA0, 0xFF00, 0xFF80, 0xFFFF, 0x10000);
    private static final int OBJECT_DMA = 0xFF46;
    private static final int VIDEO_DMA = 0xFF55;

    /** Whether an address is a hardware register, so that the order of writes to it counts. */
    public boolean isRegister(int address) {
        return platform.isGameBoy()
                ? (address >= 0xFF00 && address < 0xFF80) || address == 0xFFFF
                : platform == Platform.MASTER_SYSTEM && address >= BankedRam.SEGA_CONTROL;
    }

    /** Whether the high byte may choose the device: a Spectrum's keyboard, paging, sound and mouse, and the Next's ports. */
    public boolean isWidePort(Access.Kind kind, int address) {
        int low = address & 0xFF;
        return platform == Platform.PLAIN
                && (kind == Access.Kind.IN || kind == Access.Kind.OUT)
                && (low == 0xFD || low == 0x3B || (kind == Access.Kind.IN && (low == 0xFE || low == 0xDF)));
    }

    /** The registers that need not read back what was written. */
    public ImmutableIntList volatileRegisters() {
        return platform.isGameBoy() ? GAME_BOY_VOLATILE : IntLists.immutable.empty();
    }

    /** Whether a write to an address can show another bank of video, cartridge or work RAM. */
    public boolean switchesRam(int address) {
        boolean cartridge = platform != Platform.GAME_BOY && GameBoyMemory.RAM_CHOICE.contains(address);
        return platform.isGameBoy()
                && (cartridge || address == GameBoyRegisters.VBK || address == GameBoyRegisters.SVBK);
    }

    /** Whether it matters what memory holds when an address is written, as it does to a DMA and to the switch of cartridge RAM. */
    public boolean fencesMemory(int address) {
        boolean enablesRam = platform.isGameBoy() && GameBoyMemory.RAM_ENABLE.contains(address);
        return switchesRam(address)
                || enablesRam
                || (platform.isGameBoy()
                        ? address == OBJECT_DMA || address == VIDEO_DMA
                        : platform == Platform.MASTER_SYSTEM && address == BankedRam.SEGA_CONTROL);
    }

    /** The bits of a write that put something else where ROM was: cartridge RAM on a Sega, or another bank at $0000 of a large MBC1. */
    public int remappingBits(int address, int banks) {
        if (platform == Platform.MASTER_SYSTEM) {
            return address == BankedRam.SEGA_CONTROL ? BankedRam.SEGA_RARE_BITS | BankedRam.SEGA_RAM_BIT : 0;
        }
        return platform == Platform.GAME_BOY_MBC1 && banks > 0x20 && address >= 0x6000 && address < 0x8000 ? 1 : 0;
    }

    public boolean isBankedRam(int address) {
        return platform.isGameBoy() && GameBoyMemory.isBankedRam(address);
    }

    /** The first address past the kind of memory that an address is in. */
    public int regionEnd(int address) {
        if (isRegister(address)) {
            return address + 1;
        }
        return platform.isGameBoy()
                ? GAME_BOY_REGIONS.detectIfNone(end -> end > address, 0x10000)
                : platform == Platform.MASTER_SYSTEM && address < 0xE000 ? 0xE000 : 0x10000;
    }

    /** Where the CPU starts. */
    public int reset() {
        return platform.isGameBoy() ? 0x100 : 0;
    }

    public ImmutableIntList interruptVectors() {
        return platform.isGameBoy()
                ? IntLists.immutable.of(0x40, 0x48, 0x50, 0x58, 0x60)
                : IntLists.immutable.of(0x38, 0x66);
    }

    /** In T-states: ten lines of 456 on a Game Boy, and 70 of 228 on an NTSC Master System. */
    public OptionalLong verticalBlank() {
        return switch (platform) {
            case PLAIN -> OptionalLong.empty();
            case GAME_BOY, GAME_BOY_MBC1, GAME_BOY_MBC3, GAME_BOY_MBC5 -> OptionalLong.of(10 * 456);
            case MASTER_SYSTEM -> OptionalLong.of(70 * 228);
        };
    }
}
