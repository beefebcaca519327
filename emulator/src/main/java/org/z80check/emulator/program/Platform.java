package org.z80check.emulator.program;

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
    MASTER_SYSTEM
}
