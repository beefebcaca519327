package org.z80check.workflow.project;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.z80check.base.Location;
import org.z80check.emulator.program.Companions;
import org.z80check.workflow.job.Job;

/**
 * What a project file says. Its paths are ready to open from the current folder.
 *
 * @param whole has the {@code file} at its top
 * @param shared what every routine is assembled with
 * @param lines where each routine is listed, by its name
 */
public record Project(
        ImmutableList<Job> jobs,
        Optional<Job> whole,
        Companions shared,
        ImmutableMap<String, Location> lines,
        Optional<BuildCommand> build,
        Path corpus,
        Path cache) {
    public static final String FILE_NAME = "z80check.toml";
    static final String CACHE_NAME = ".z80check-cache";
    public static final Path DEFAULT_CORPUS = Path.of("counterexamples");

    /** The project file in the current folder, or else in the nearest one above it. */
    public static Optional<Path> nearest() {
        Path here = Path.of("").toAbsolutePath();
        return candidates(here).collect(here::relativize).detectOptional(Files::isRegularFile);
    }

    /** Where the project file of a folder may be, the nearest first. */
    public static ImmutableList<Path> candidates(Path folder) {
        return Lists.immutable.fromStream(
                Stream.iterate(folder, Objects::nonNull, Path::getParent).map(each -> each.resolve(FILE_NAME)));
    }
}
