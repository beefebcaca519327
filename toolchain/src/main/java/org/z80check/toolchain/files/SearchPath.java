package org.z80check.toolchain.files;

import java.io.File;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.MutableSet;
import org.z80check.base.Location;
import org.z80check.toolchain.syntax.AsmLimits;

/** Finds the files that a source names, in the order that its assembler looks for them. */
final class SearchPath {
    private static final int FOLDERS_ABOVE = 3;
    private static final Path CURRENT = Path.of("");

    private final ImmutableList<Path> given;
    private final MutableList<String> prefixes = Lists.mutable.of("");

    private final MutableSet<String> absent = Sets.mutable.empty();
    private Path root = CURRENT;

    /** The {@code given} folders are those of {@code --include}. */
    SearchPath(ImmutableList<Path> given) {
        this.given = given;
    }

    /** The paths that were tried, and had no file. */
    ImmutableList<String> absent() {
        return absent.toImmutableList();
    }

    /** Starts on a source that is assembled by itself. */
    void begin(Path source) {
        root = folderOf(source);
        prefixes.clear();
        prefixes.add("");
    }

    void searchAlso(String folder, Location location) {
        prefixes.remove(folder + "/");
        prefixes.add(0, folder + "/");
        AsmLimits.NESTING.check(prefixes.size(), location);
    }

    /** As an assembler that looks beside the file that names it first. */
    Optional<Path> besideFirst(String name, Path includer) {
        return first(Lists.mutable.of(folderOf(includer)).withAll(given).withAll(buildFolders()), name);
    }

    /** As an assembler that looks from the folder that it runs in. That is not known, but it is the root's, or one above. */
    Optional<Path> fromBuildFolder(String name, Path includer, Location from) {
        boolean runsAbove = absolute(root).startsWith(absolute(CURRENT));
        if (runsAbove
                && given.notEmpty()
                && given.allSatisfy(folder -> absolute(folder).startsWith(absolute(root)))) {
            refuseTwins(name, from);
        }
        MutableList<Path> folders = runsAbove && given.notEmpty() ? Lists.mutable.of(CURRENT) : Lists.mutable.empty();
        return first(folders.withAll(given).withAll(buildFolders()).with(folderOf(includer)), name);
    }

    /** A folder that holds the source and all its includes may be a project of its own, such as the copy of an older one. */
    private void refuseTwins(String name, Location from) {
        Optional<Path> here = first(Lists.mutable.of(CURRENT), name);
        Optional<Path> there = first(Lists.mutable.of(root), name);
        if (here.isPresent() && there.isPresent() && !absolute(here.get()).equals(absolute(there.get()))) {
            throw from.error(
                            "`" + name + "` is " + here.get() + " if the assembler runs in the current folder, and "
                                    + there.get() + " if it runs in " + root,
                            "Run z80check where the assembler runs, and keep any other copy of the project outside that folder.")
                    .fatal();
        }
    }

    private MutableList<Path> buildFolders() {
        return Lists.mutable
                .fromStream(IntStream.rangeClosed(0, FOLDERS_ABOVE).mapToObj(up -> root.resolve("../".repeat(up))))
                .with(CURRENT);
    }

    private Optional<Path> first(MutableList<Path> folders, String name) {
        return prefixes.stream()
                .flatMap(prefix -> folders.stream().flatMap(folder -> in(folder, prefix + name).stream()))
                .findFirst();
    }

    private Optional<Path> in(Path folder, String name) {
        Optional<Path> found = Siblings.in(folder, name);
        if (found.isEmpty()) {
            absent.add(new File(folder.toAbsolutePath().toString(), name.replace('\\', '/')).getPath());
        }
        return found;
    }

    private static Path folderOf(Path file) {
        return Objects.requireNonNullElse(file.getParent(), CURRENT);
    }

    private static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }
}
