package org.z80check.toolchain.image;

import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.base.UserFiles;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.program.Platform;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.Segment;
import org.z80check.toolchain.symbols.SymbolFile;

/** Reads a built file. {@code cpu} and {@code origin} are what the user said of it. */
public record ImageReader(Path file, Optional<Cpu> cpu, OptionalInt origin) {
    public static final int LARGEST = 8 << 20;
    private static final int CPM_ORIGIN = 0x100;
    private static final Set<String> CONTAINERS = Set.of("tzx", "nex", "dsk", "cdt", "8xp", "83p", "o", "rel", "zip");

    public Program read(ImageFormat format, byte[] bytes, Optional<SymbolFile> symbols) {
        if (bytes.length == 0) {
            throw error("this image is empty", "Build it again.");
        }
        if (format != ImageFormat.RAW && origin.orElse(0) != 0) {
            throw error("this image holds its own addresses", "Leave out --origin.");
        }
        Contents contents =
                switch (format) {
                    case GAME_BOY -> Cartridges.gameBoy(bytes, Location.of(file));
                    case MASTER_SYSTEM -> Cartridges.masterSystem(bytes);
                    case INTEL_HEX ->
                        IntelHex.read(
                                file.toString(),
                                UserFiles.decode(bytes, file.toString(), "Intel HEX"),
                                cpu.orElse(Cpu.Z80));
                    case RAW -> raw(bytes);
                    case TAPE -> Tapes.read(bytes, Location.of(file));
                    case SNA -> Snapshots.sna(bytes, Location.of(file));
                    case Z80_SNAPSHOT -> Z80Snapshots.read(bytes, Location.of(file));
                    case MSX -> MsxRoms.read(bytes, Location.of(file));
                };
        if (cpu.isPresent() && !cpu.get().extendsOrIs(contents.cpu())) {
            throw error(
                    "this " + (contents.segments().get(0).rom() ? "ROM" : "image") + " is for the "
                            + contents.cpu().name() + ", not the " + cpu.get().name(),
                    "Check --cpu and the contract's `cpu`.");
        }
        return BuiltProgram.of(file.toString(), contents.runBy(cpu.orElse(contents.cpu())), symbols);
    }

    /** The contents of a Spectrum's or an MSX's 64 KiB. */
    static Contents homeComputer(ImmutableList<Segment> segments, Caveats caveats, int startsFrom) {
        return new Contents(Cpu.Z80, Platform.PLAIN, segments, caveats, startsFrom);
    }

    private Contents raw(byte[] bytes) {
        String extension = ImageFormat.extension(file);
        if (origin.isEmpty() && CONTAINERS.contains(extension)) {
            throw error(
                    "z80check does not read ." + extension + " files",
                    "Have your assembler write a raw binary, and give its address with --origin.");
        }
        if (origin.isEmpty() && !extension.equals("com")) {
            throw error(
                    "a raw binary does not say where it is loaded",
                    "Give the address of its first byte with --origin.");
        }
        int start = origin.orElse(CPM_ORIGIN);
        if (start < 0 || start > 0x10000 - bytes.length) {
            throw error(
                    String.format("%d bytes from $%04X do not fit the CPU's 64 KiB", bytes.length, start),
                    "Check --origin. A banked ROM needs the extension .gb, .sms or .gg.");
        }
        Cpu chosen = cpu.orElse(Cpu.Z80);
        return new Contents(
                chosen,
                Platform.of(chosen),
                Lists.immutable.of(Contents.segment(start, 0, bytes, false)),
                Set.of("tap", "sna").contains(extension)
                        ? Caveats.of("the whole file, with its headers, being a raw binary, since --origin is given")
                        : Caveats.NONE,
                0);
    }

    private InputException error(String problem, String advice) {
        return Location.of(file).error(problem, advice);
    }
}
