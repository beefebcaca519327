package org.z80check.kernel.hardware;

import java.util.OptionalInt;
import java.util.function.ToIntFunction;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.z80check.emulator.machine.RamBanking;
import org.z80check.emulator.program.GameBoyMemory;
import org.z80check.emulator.program.GameBoyRegisters;
import org.z80check.emulator.program.Platform;
import org.z80check.emulator.program.Span;

/** The windows onto banks of RAM. */
@SuppressWarnings("ImmutableEnumChecker") // A span holds only numbers.
public enum BankedRam {
    VIDEO("video RAM", GameBoyMemory.VIDEO_RAM, 0, 1),
    WORK("work RAM", GameBoyMemory.BANKED_WORK_RAM, 1, 7),
    CARTRIDGE("cartridge RAM", GameBoyMemory.CARTRIDGE_RAM, 0, 15),
    SEGA_CARTRIDGE("cartridge RAM", new Span(0x8000, 0x4000), 0, 1);

    public static final int SEGA_CONTROL = 0xFFFC;

    /** The bits of that register that shift the bank numbers, and the one that puts cartridge RAM at $C000. */
    public static final int SEGA_RARE_BITS = 0x13;

    public static final int SEGA_RAM_BIT = 0x08;

    /** The echo of {@link #WORK}. */
    private static final Span ECHO = new Span(0xF000, 0xE00);

    /** A Game Boy's cartridge RAM answers only while the low nibble of its register is this. */
    private static final int ENABLED = 0x0A;

    private final String label;
    private final Span span;
    private final int firstBank;
    private final int mask;

    BankedRam(String label, Span span, int firstBank, int mask) {
        this.label = label;
        this.span = span;
        this.firstBank = firstBank;
        this.mask = mask;
    }

    public static ImmutableList<BankedRam> of(Platform platform) {
        return switch (platform) {
            case PLAIN -> Lists.immutable.empty();
            case GAME_BOY -> Lists.immutable.of(VIDEO, WORK);
            case GAME_BOY_MBC1, GAME_BOY_MBC3, GAME_BOY_MBC5 -> Lists.immutable.of(VIDEO, WORK, CARTRIDGE);
            case MASTER_SYSTEM -> Lists.immutable.of(SEGA_CARTRIDGE);
        };
    }

    public String label() {
        return label;
    }

    public Span span() {
        return span;
    }

    public ImmutableList<Span> views() {
        return this == WORK ? Lists.immutable.of(span, ECHO) : Lists.immutable.of(span);
    }

    public int firstBank() {
        return firstBank;
    }

    int mask() {
        return mask;
    }

    /** An MBC3 has its clock in place of the later banks. */
    public int lastBank(Platform platform) {
        return switch (platform) {
            case GAME_BOY_MBC1 -> this == CARTRIDGE ? 3 : mask;
            case GAME_BOY_MBC3 -> Math.min(mask, 7);
            default -> mask;
        };
    }

    /** The bank that a number selects. */
    public int bank(int number) {
        return Math.max(firstBank, number & mask);
    }

    /** Whether a write to a Game Boy's $0000..$1FFF enables cartridge RAM. */
    public static boolean enables(int value) {
        return (value & 0x0F) == ENABLED;
    }

    public boolean isInCartridge() {
        return this == CARTRIDGE || this == SEGA_CARTRIDGE;
    }

    /** The register that chooses its bank, if that reads back. */
    public OptionalInt register() {
        return switch (this) {
            case VIDEO -> OptionalInt.of(GameBoyRegisters.VBK);
            case WORK -> OptionalInt.of(GameBoyRegisters.SVBK);
            case SEGA_CARTRIDGE -> OptionalInt.of(SEGA_CONTROL);
            case CARTRIDGE -> OptionalInt.empty();
        };
    }

    /** Adds its registers as they are after a reset, and gives the bank that they choose. */
    public ToIntFunction<IntList> wire(Platform platform, Latches latches) {
        if (this == CARTRIDGE) {
            ToIntFunction<IntList> enable = latches.add(GameBoyMemory.RAM_ENABLE, 0x0F);
            ToIntFunction<IntList> bank = platform == Platform.GAME_BOY_MBC1
                    ? latches.mbc1UpperBits()
                    : latches.add(GameBoyMemory.RAM_CHOICE, mask);
            return state -> enables(enable.applyAsInt(state)) ? bank.applyAsInt(state) : RamBanking.DISABLED;
        } else if (this == SEGA_CARTRIDGE) {
            ToIntFunction<IntList> control = latches.add(new Span(SEGA_CONTROL, 1), 0x0C);
            return state -> (control.applyAsInt(state) & SEGA_RAM_BIT) == 0
                    ? RamBanking.NO_RAM
                    : control.applyAsInt(state) >> 2 & 1;
        }
        ToIntFunction<IntList> chosen = latches.add(new Span(register().orElseThrow(), 1), mask);
        return state -> bank(chosen.applyAsInt(state));
    }
}
