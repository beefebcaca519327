package org.z80check.toolchain.image;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.ByteLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.Location;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.machine.Banking;
import org.z80check.emulator.program.GameBoyMemory;
import org.z80check.emulator.program.Platform;
import org.z80check.emulator.program.Segment;

/** The bytes of an image, and the machine that they are for. */
record Contents(Cpu cpu, Platform platform, ImmutableList<Segment> segments, Caveats caveats, int startsFrom) {
    /** The lowest {@code .base} that WLA-DX programs add to their bank numbers. */
    private static final int LOWEST_BASE = 0x40;

    Contents(Cpu cpu, Platform platform, ImmutableList<Segment> segments) {
        this(cpu, platform, segments, Caveats.NONE, 0);
    }

    /** A Z80's RAM, of which only some bytes are {@code given}. */
    static Contents ram(byte[] memory, BitSet given, Caveats caveats, int startsFrom, Location file) {
        MutableList<Segment> segments = Lists.mutable.empty();
        for (int start = given.nextSetBit(0); start >= 0; start = given.nextSetBit(given.nextClearBit(start))) {
            segments.add(segment(start, 0, Arrays.copyOfRange(memory, start, given.nextClearBit(start)), false));
        }
        if (segments.isEmpty()) {
            throw file.error("there is no program in this image", caveats.advice());
        }
        return ImageReader.homeComputer(segments.toImmutable(), caveats, startsFrom);
    }

    Contents runBy(Cpu other) {
        return new Contents(other, platform, segments, caveats, startsFrom);
    }

    static ByteBuffer lowByteFirst(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    static Segment segment(int address, int bank, byte[] bytes, boolean rom) {
        return new Segment(address, bank, ByteLists.immutable.of(bytes), Segment.Content.UNKNOWN, rom, Segment.FIXED);
    }

    /** Whether a cartridge with banks, if this is one, answers at an address. */
    boolean isRom(long address) {
        return platform != Platform.PLAIN
                && address >= 0
                && address < platform.romEnd()
                && segments.get(0).rom();
    }

    /** The bank that a symbol file means. Bank 0 and no bank at all both stand for the one that is there at power-on. */
    int bank(long address, int stated) {
        if (platform.isGameBoy() && GameBoyMemory.isBankedRam(address)) {
            return stated;
        } else if (!isRom(address) || (platform.isGameBoy() && address < Banking.BANK_SIZE)) {
            return 0;
        }
        // A cartridge ignores the bits of a bank number that it has no ROM for, which is where a `.base` goes.
        int last = segments.getLast().bank();
        int wrapped = stated % Math.max(LOWEST_BASE, 2 * Integer.highestOneBit(last));
        return wrapped > 0 ? wrapped : (int) address / Banking.BANK_SIZE;
    }
}
