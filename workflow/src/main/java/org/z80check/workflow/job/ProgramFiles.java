package org.z80check.workflow.job;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.ImmutableSet;
import org.eclipse.collections.api.set.MutableSet;
import org.z80check.base.UserFiles;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.ReadOptions;
import org.z80check.emulator.program.SourceFile;
import org.z80check.toolchain.ProgramLoader;

/** The files that a program is read from. One that is not there counts too, since it may come. */
public final class ProgramFiles {
    private ProgramFiles() {}

    /** What a program that could not be read has looked for is not known, so its folders stand in. */
    public static ImmutableSet<Path> of(Path file, ReadOptions reading, Optional<Program> program) {
        MutableList<Path> given = Lists.mutable
                .of(file)
                .withAll(reading.companions().paths().reject(path -> program.isPresent() && Files.isDirectory(path)));
        if (program.filter(Program::isSource).isEmpty()) {
            given.addAllIterable(ProgramLoader.symbolFiles(file, reading));
        }
        return named(given.collect(Path::toString)
                .withAll(program.map(known -> known.sources()
                                .collect(SourceFile::name)
                                .newWithAll(known.binaries())
                                .newWithAll(known.absentFiles()))
                        .orElse(Lists.immutable.of(file.resolveSibling("").toString()))));
    }

    /** Each name as an absolute path, and where that leads if it is a link. */
    public static ImmutableSet<Path> named(Iterable<String> names) {
        MutableSet<Path> paths = Sets.mutable.empty();
        for (String name : names) {
            try {
                paths.with(Path.of(name).toAbsolutePath().normalize()).with(UserFiles.real(Path.of(name)));
            } catch (InvalidPathException e) {
                // No file can have such a name.
            }
        }
        return paths.toImmutable();
    }
}
