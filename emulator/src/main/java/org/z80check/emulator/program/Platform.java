package org.z80check.emulator.program;

import java.util.Optional;
import org.z80check.emulator.isa.Cpu;

/** The machine around the CPU, as far as the program's files tell. */
public enum Platform {
    /** 64 KiB, of which nothing more is known. */
    PLAIN,
    /** A Game Boy cartridge with no mapper, or with one that is not emulated. */
    GAME_BOY,
    GAME_BOY_MBC1,
    GAME_BOY_MBC3,
    GAME_BOY_MBC5,
    /** A Master System or Game Gear with the Sega mapper. */
    MASTER_SYSTEM;

    /** What the CPU alone tells. */
    public static Platform of(Cpu cpu) {
        return switch (cpu) {
            case Z80, Z80N -> PLAIN;
            case SM83 -> GAME_BOY;
        };
    }

    /** By byte $147 of a Game Boy cartridge's header. */
    public static Platform ofCartridge(int type) {
        if (type >= 0x01 && type <= 0x03) {
            return GAME_BOY_MBC1;
        } else if (type >= 0x0F && type <= 0x13) {
            return GAME_BOY_MBC3;
        }
        return type >= 0x19 && type <= 0x1E ? GAME_BOY_MBC5 : GAME_BOY;
    }

    /** The name of the hardware register at an address. */
    public Optional<String> registerAt(int address) {
        return isGameBoy() ? GameBoyRegisters.name(address) : Optional.empty();
    }

    public boolean isGameBoy() {
        return switch (this) {
            case GAME_BOY, GAME_BOY_MBC1, GAME_BOY_MBC3, GAME_BOY_MBC5 -> true;
            case PLAIN, MASTER_SYSTEM -> false;
        };
    }

    /** The first address past a cartridge's ROM. */
    public int romEnd() {
        return isGameBoy() ? 0x8000 : 0xC000;
    }
}
