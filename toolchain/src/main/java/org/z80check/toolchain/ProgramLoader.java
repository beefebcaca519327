package org.z80check.toolchain;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.base.UserFiles;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.program.Companions;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.ReadOptions;
import org.z80check.toolchain.assembler.AsmSettings;
import org.z80check.toolchain.assembler.Assembler;
import org.z80check.toolchain.dialect.Dialect;
import org.z80check.toolchain.files.Sources;
import org.z80check.toolchain.image.ImageFormat;
import org.z80check.toolchain.image.ImageReader;
import org.z80check.toolchain.symbols.SymbolFile;
import org.z80check.toolchain.symbols.SymbolFiles;
import org.z80check.toolchain.syntax.AsmLimits;

/** Turns a user's files into a program. Input that it cannot use raises {@link InputException}. */
public final class ProgramLoader {
    private ProgramLoader() {}

    /** {@code constants} give values to names that a source does not define. */
    public static Program load(Path file, ReadOptions request, ImmutableMap<String, Long> constants) {
        boolean isOnlyInEditor = request.companions().edited(file).isPresent() && Files.notExists(file);
        byte[] bytes =
                isOnlyInEditor ? new byte[0] : UserFiles.bytes(file, ImageReader.LARGEST, "a source file or image");
        Optional<ImageFormat> format =
                ImageFormat.of(file, bytes, request.origin().isPresent());
        Optional<Dialect> dialect = request.dialect().map(wanted -> Dialect.named(wanted, Location.of(file)));
        if (format.isPresent()) {
            Optional<SymbolFile> symbols =
                    request.symbols().map(SymbolFiles::read).or(() -> SymbolFiles.beside(file));
            return withSources(
                    new ImageReader(file, request.cpu(), request.origin()).read(format.get(), bytes, symbols),
                    dialect,
                    request.companions());
        }
        if (request.symbols().isPresent()) {
            throw Location.of(file)
                    .error(
                            "this is source, which has its own symbols",
                            "Leave out --symbols, or name the built image.");
        }
        String text = request.companions()
                .edited(file)
                .orElseGet(() -> UserFiles.decode(bytes, file.toString(), "a source file"));
        request.companions()
                .sources()
                .select(source -> CSource.is(source, ""))
                .newWithAll(CSource.is(file, text) ? List.of(file) : List.of())
                .getLastOptional()
                .ifPresent(c -> {
                    throw CSource.refusal(c, request.cpu());
                });
        return Assembler.assemble(
                file.toString(),
                text,
                new AsmSettings(request.cpu(), dialect, request.origin(), constants, request.companions()));
    }

    /** The lines of C come from the compiler's debug files instead, and the image's symbols say what a linker script did. */
    private static Program withSources(Program built, Optional<Dialect> dialect, Companions companions) {
        ImmutableList<Path> sources =
                companions.sources().reject(source -> CSource.is(source, "") || Sources.isScript(source));
        if (sources.isEmpty()) {
            return built;
        }
        Path first = sources.getFirst();
        AsmSettings settings = new AsmSettings(
                Optional.of(built.cpu()),
                dialect,
                OptionalInt.empty(),
                Maps.immutable.empty(),
                new Companions(sources.drop(1), companions.includes(), companions.defines(), companions.edits()));
        return SourcedImage.of(
                built,
                Assembler.assemble(
                        first.toString(),
                        companions
                                .edited(first)
                                .orElseGet(() -> UserFiles.text(first, AsmLimits.SOURCE_BYTES.most(), "a source file")),
                        settings));
    }

    /** Where an image's symbols are looked for, whether or not they are there. */
    public static ImmutableList<Path> symbolFiles(Path image, ReadOptions request) {
        return request.symbols().map(Lists.immutable::of).orElseGet(() -> SymbolFiles.candidates(image));
    }

    /** Assembles text that is in no file, in whichever dialect it shows. */
    public static Program assemble(String name, String text, Cpu cpu) {
        return assemble(name, text, Optional.of(cpu));
    }

    /** Loads the assembler's classes and tables. */
    public static void warmUp() {
        assemble("", "start: ld a,(start)\n ret\n", Optional.empty());
    }

    private static Program assemble(String name, String text, Optional<Cpu> cpu) {
        return Assembler.assemble(
                name,
                text,
                new AsmSettings(cpu, Optional.empty(), OptionalInt.empty(), Maps.immutable.empty(), Companions.NONE));
    }
}
