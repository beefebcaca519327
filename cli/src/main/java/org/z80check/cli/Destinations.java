package org.z80check.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.base.UserFiles;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.SourceFile;
import org.z80check.reports.KnownReports;
import org.z80check.spec.binding.Binding;
import org.z80check.workflow.builds.Builds;
import org.z80check.workflow.compare.Baselines;
import org.z80check.workflow.job.Job;
import org.z80check.workflow.job.Programs;

/** The files that a run is to write. They are checked before any work, so that none replaces a file of the user's. */
final class Destinations {
    /** A file, and the flag that names it. */
    record Destination(String flag, Path file) {}

    private static final Set<String> SOURCE_EXTENSIONS = Set.of("asm", "s", "inc");

    private final ImmutableList<Destination> reports;
    private final ImmutableList<Destination> all;
    private final Programs programs = new Programs();

    /** Carries a refusal past the writing of reports, which other unusable input does not stop. */
    static final class Refused extends RuntimeException {
        private final transient InputException reason;

        private Refused(Destination destination, String problem, String advice) {
            reason = Location.of(destination.file())
                    .error(destination.flag() + " would replace " + problem, advice + " Nothing was written.");
        }

        InputException reason() {
            return reason;
        }
    }

    Destinations(ImmutableList<Destination> files, Baselines baselines) {
        this(
                files,
                Lists.immutable.fromStream(
                        baselines.saveTo().map(file -> new Destination("--save-baseline", file)).stream()));
        baselines.saved();
    }

    /** The {@code others} are no reports, so what they would replace need not be one. */
    Destinations(ImmutableList<Destination> files, ImmutableList<Destination> others) {
        reports = files.reject(each -> isStream(each.file()));
        all = reports.newWithAll(others);
        all.forEachWithIndex((one, i) -> all.take(i)
                .detectOptional(other -> isSame(one.file(), other.file()))
                .ifPresent(other -> {
                    throw new Refused(one, "what " + other.flag() + " writes", "Give each its own file.");
                }));
        spareOtherFiles();
    }

    /** New source may replace only a file that is named like source, which rules out contracts, projects and symbols. */
    void spareAllButSource(Destination source, Path like) {
        String extension = FilenameUtils.getExtension(source.file().toString()).toLowerCase(Locale.ROOT);
        boolean isSource = SOURCE_EXTENSIONS.contains(extension)
                || (extension.equalsIgnoreCase(FilenameUtils.getExtension(like.toString())) && !extension.isEmpty());
        if (Files.isDirectory(source.file())
                || (Files.isRegularFile(source.file())
                        && source.file().toFile().length() > 0
                        && !isSource
                        && !isStream(source.file()))) {
            throw new Refused(
                    source,
                    Files.isDirectory(source.file()) ? "this folder" : "this file, which is not named like a source",
                    "Choose another, or delete this one first.");
        }
    }

    /** A build command may have made files since the flags were read. */
    void spareOtherFiles() {
        reports.detectOptional(each -> !isReplaceable(UserFiles.real(each.file())))
                .ifPresent(each -> {
                    throw new Refused(
                            each,
                            "this file, which is no report of z80check's",
                            each.flag()
                                    + " takes the name of a file to write. Choose another, or delete this one first.");
                });
    }

    /** Reads a routine, and refuses to replace any of its files, even an empty one. */
    Binding bind(Job job) {
        spare(job);
        Binding binding = job.bind(programs);
        spare(binding.program());
        return binding;
    }

    /** As much of a routine's program as has been read. */
    Optional<Program> program(Job job) {
        try {
            return Optional.of(programs.withoutContract(job));
        } catch (InputException e) {
            return Optional.empty();
        }
    }

    /** As {@link #bind}, for a whole program that may just have been built. */
    Program load(Job job) {
        spareOtherFiles();
        spare(job);
        Program program = Builds.load(job);
        spare(program);
        return program;
    }

    void spare(Job job) {
        spare(Lists.immutable
                .of(job.file())
                .newWithAll(job.reading().symbols().stream().toList()));
    }

    void spare(Program program) {
        spare(program.sources()
                .collect(SourceFile::name)
                .newWithAll(program.binaries())
                .collect(Path::of));
    }

    private void spare(ImmutableList<Path> read) {
        all.detectOptional(each ->
                        Files.exists(UserFiles.real(each.file())) && read.anySatisfy(file -> isSame(file, each.file())))
                .ifPresent(each -> {
                    throw new Refused(each, "this file, which the run reads", "Choose another.");
                });
    }

    /** A file that cannot be read is kept. Writing to a folder fails by itself. */
    private static boolean isReplaceable(Path file) {
        if (!Files.isRegularFile(file)) {
            return true;
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] start = in.readNBytes(KnownReports.BYTES_NEEDED);
            return start.length == 0 || KnownReports.isOne(start);
        } catch (IOException e) {
            return false;
        }
    }

    /** The shell has already chosen where these lead. */
    private static boolean isStream(Path file) {
        return file.toString().matches("/dev/(null|stdout|stderr|tty|fd/\\d+)|/proc/self/fd/\\d+");
    }

    private static boolean isSame(Path one, Path other) {
        try {
            return Files.isSameFile(UserFiles.real(one), UserFiles.real(other));
        } catch (IOException e) {
            return false;
        }
    }
}
