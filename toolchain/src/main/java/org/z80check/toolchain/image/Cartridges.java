package org.z80check.toolchain.image;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.Location;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.machine.Banking;
import org.z80check.emulator.program.Platform;
import org.z80check.emulator.program.Segment;

/** Game Boy, Master System and Game Gear ROMs. */
final class Cartridges {
    private static final int BANK = Banking.BANK_SIZE;
    private static final int TITLE = 0x134;
    private static final int CARTRIDGE_TYPE = 0x147;
    private static final int ROM_SIZE = 0x148;
    private static final int HEADER_CHECKSUM = 0x14D;
    private static final int GLOBAL_CHECKSUM = 0x14E;
    private static final int LARGEST_SIZE_CODE = 8;
    private static final int COPIER_HEADER = 512;

    private Cartridges() {}

    /** Whether the header has the start of the logo and the checksum that the boot ROM demands. */
    static boolean hasGameBoyHeader(byte[] bytes) {
        return hasHeaderChecksum(bytes) && ByteBuffer.wrap(bytes).getInt(0x104) == 0xCEED6666;
    }

    static boolean hasSegaHeader(byte[] bytes) {
        return bytes.length >= 0x8000 && new String(bytes, 0x7FF0, 8, StandardCharsets.ISO_8859_1).equals("TMR SEGA");
    }

    static Contents gameBoy(byte[] bytes, Location file) {
        int sizeCode = hasHeaderChecksum(bytes) ? bytes[ROM_SIZE] & 0xFF : 0xFF;
        // rgbfix leaves the size at 0 unless it pads, so that code tells nothing.
        if (sizeCode > 0 && sizeCode <= LARGEST_SIZE_CODE && bytes.length < (2 * BANK) << sizeCode) {
            throw file.error(
                    "this ROM is truncated: its header says " + ((2 * BANK) << sizeCode) + " bytes, but it has "
                            + bytes.length,
                    "Build or copy it again.");
        }
        if (bytes.length % BANK != 0 && hasHeaderChecksum(bytes) && failsGlobalChecksum(bytes)) {
            throw file.error(
                    "this ROM is truncated: it ends within a bank, and its checksum is wrong",
                    "Build or copy it again.");
        }
        return new Contents(Cpu.SM83, mapper(bytes), banks(bytes, 1));
    }

    /** Some dumps start with a header of the device that copied them. */
    static Contents masterSystem(byte[] bytes) {
        boolean copied = bytes.length > BANK && bytes.length % BANK == COPIER_HEADER;
        byte[] rom = copied ? Arrays.copyOfRange(bytes, COPIER_HEADER, bytes.length) : bytes;
        return new Contents(Cpu.Z80, Platform.MASTER_SYSTEM, banks(copied && hasSegaHeader(rom) ? rom : bytes, 2));
    }

    /** A ROM of more than two banks whose header was never filled in is taken for MBC5, the simplest mapper. */
    private static Platform mapper(byte[] bytes) {
        int type = bytes.length > CARTRIDGE_TYPE ? bytes[CARTRIDGE_TYPE] & 0xFF : 0;
        return type == 0 && bytes.length > 2 * BANK ? Platform.GAME_BOY_MBC5 : Platform.ofCartridge(type);
    }

    private static boolean hasHeaderChecksum(byte[] bytes) {
        if (bytes.length <= HEADER_CHECKSUM) {
            return false;
        }
        int sum = 0;
        for (int i = TITLE; i < HEADER_CHECKSUM; i++) {
            sum -= bytes[i] + 1;
        }
        return (byte) sum == bytes[HEADER_CHECKSUM];
    }

    /** The sum of all other bytes. Zero means that it was never filled in. */
    private static boolean failsGlobalChecksum(byte[] bytes) {
        if (bytes.length < GLOBAL_CHECKSUM + 2) {
            return false;
        }
        int sum = 0;
        for (int i = 0; i < bytes.length; i++) {
            sum += i == GLOBAL_CHECKSUM || i == GLOBAL_CHECKSUM + 1 ? 0 : bytes[i] & 0xFF;
        }
        char stated = ByteBuffer.wrap(bytes).getChar(GLOBAL_CHECKSUM);
        return stated != 0 && stated != (char) sum;
    }

    private static ImmutableList<Segment> banks(byte[] bytes, int lastSlot) {
        MutableList<Segment> banks = Lists.mutable.empty();
        for (int bank = 0; bank * BANK < bytes.length; bank++) {
            byte[] part = Arrays.copyOfRange(bytes, bank * BANK, Math.min(bytes.length, (bank + 1) * BANK));
            banks.add(Contents.segment(Math.min(bank, lastSlot) * BANK, bank, part, true));
        }
        return banks.toImmutable();
    }
}
