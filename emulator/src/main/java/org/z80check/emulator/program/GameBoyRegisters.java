package org.z80check.emulator.program;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** The Game Boy's hardware registers, by the names that its programmers use. */
public final class GameBoyRegisters {
    public static final int IF = 0xFF0F;
    public static final int LCDC = 0xFF40;
    public static final int STAT = 0xFF41;
    public static final int LY = 0xFF44;
    public static final int LYC = 0xFF45;
    public static final int VBK = 0xFF4F;
    public static final int BCPD = 0xFF69;
    public static final int OCPD = 0xFF6B;
    public static final int SVBK = 0xFF70;
    public static final int IE = 0xFFFF;

    private static final int FIRST = 0xFF00;

    /** Sixteen addresses to a line. */
    private static final List<String> NAMES = List.of("""
        P1 SB SC - DIV TIMA TMA TAC - - - - - - - IF
        NR10 NR11 NR12 NR13 NR14 - NR21 NR22 NR23 NR24 NR30 NR31 NR32 NR33 NR34 -
        NR41 NR42 NR43 NR44 NR50 NR51 NR52 - - - - - - - - -
        - - - - - - - - - - - - - - - -
        LCDC STAT SCY SCX LY LYC DMA BGP OBP0 OBP1 WY WX KEY0 KEY1 - VBK
        BANK HDMA1 HDMA2 HDMA3 HDMA4 HDMA5 RP - - - - - - - - -
        - - - - - - - - BCPS BCPD OCPS OCPD OPRI - - -
        SVBK - - - - - PCM12 PCM34""".split("\\s"));

    private GameBoyRegisters() {}

    /** Such as {@code rSTAT}. */
    public static Optional<String> name(int address) {
        String name = address == IE
                ? "IE"
                : address >= FIRST && address < FIRST + NAMES.size() ? NAMES.get(address - FIRST) : "-";
        return name.equals("-") ? Optional.empty() : Optional.of("r" + name);
    }

    public static OptionalInt address(String name) {
        int index = name.startsWith("r") && !name.equals("r-") ? NAMES.indexOf(name.substring(1)) : -1;
        return name.equals("rIE")
                ? OptionalInt.of(IE)
                : index < 0 ? OptionalInt.empty() : OptionalInt.of(FIRST + index);
    }
}
