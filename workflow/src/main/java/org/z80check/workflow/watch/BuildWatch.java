package org.z80check.workflow.watch;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.ImmutableSet;
import org.eclipse.collections.api.set.MutableSet;
import org.z80check.base.Location;
import org.z80check.base.UserFiles;
import org.z80check.workflow.project.BuildCommand;

/** Decides when a project must be built again. Its command may read any file in its folder, and write any. */
public final class BuildWatch {
    private static final int MOST_FILES = 50_000;
    private static final int MOST_REPEATS = 3;

    private final MutableSet<Path> folders = Sets.mutable.empty();
    private final MutableSet<Path> ignored =
            Sets.mutable.of(UserFiles.real(Path.of("/dev/stdout")), UserFiles.real(Path.of("/dev/stderr")));
    private final FileWatch files = new FileWatch(this::isIgnored);
    private final MutableSet<Path> outputs = Sets.mutable.empty();
    private final MutableSet<Path> saved = Sets.mutable.empty();
    private ImmutableSet<Path> lastChanged = Sets.immutable.empty();
    private int repeats;

    public void add(BuildCommand build) {
        folders.add(UserFiles.real(build.folder()));
    }

    /** For what z80check itself writes. */
    public void ignore(Path file) {
        ignored.add(UserFiles.real(file));
    }

    /** Whether a file has changed since the build. */
    public boolean isDue() {
        ImmutableSet<Path> changed = files.changes();
        repeats = changed.isEmpty() ? repeats : 0;
        saved.addAllIterable(changed);
        outputs.removeAllIterable(changed);
        return changed.notEmpty();
    }

    /** Whether the user may have saved a file during a build, which is so unless all that have changed are known to be outputs. */
    public boolean isDueAfterBuild(Instant started) {
        files.add(folders.flatCollect(this::tree), started);
        ImmutableSet<Path> changed =
                files.changes().select(Files::isRegularFile).reject(outputs::contains);
        changed.select(this::isOutput, outputs);
        lastChanged = changed;
        repeats = outputs.containsAllIterable(changed) ? 0 : repeats + 1;
        return repeats > 0 && repeats <= 2 * MOST_REPEATS;
    }

    /** No build may set off builds for ever, so a file that has changed in every one for long enough is an output, whoever else writes it. */
    private boolean isOutput(Path file) {
        return lastChanged.contains(file) && (!saved.contains(file) || repeats >= MOST_REPEATS);
    }

    private boolean isIgnored(Path file) {
        return FileWatch.isIncidental(file)
                || ignored.contains(file)
                || file.toString().endsWith(".log");
    }

    private MutableList<Path> tree(Path root) {
        MutableList<Path> found = Lists.mutable.of(root);
        for (int i = 0; i < found.size(); i++) {
            Path folder = found.get(i);
            if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
                files.entries(folder).into(found);
            }
            if (found.size() > MOST_FILES) {
                throw Location.of(root)
                        .error(
                                "--watch follows at most " + MOST_FILES
                                        + " files for a project's build, and this folder has more",
                                "Keep the project in a folder of its own.");
            }
        }
        return found;
    }
}
