package org.z80check.workflow.watch;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.set.ImmutableSet;
import org.eclipse.collections.api.set.SetIterable;

/**
 * Tells which of some files have changed. It polls by name, so it sees a file that is saved by renaming another, and works on
 * every file system. A folder changes when it gains or loses an entry. Threads may share one.
 */
public final class FileWatch {
    public static final Duration POLL = Duration.ofMillis(150);

    private sealed interface Stamp {}

    private record OfFile(Instant modified, long size, Optional<Object> inode) implements Stamp {}

    private record OfFolder(ImmutableSet<Path> entries) implements Stamp {}

    private enum Missing implements Stamp {
        FILE,
        /** It was written while it was being read. */
        STAMP
    }

    private final MutableMap<Path, Stamp> stamps = Maps.mutable.empty();
    private final Predicate<Path> isIgnored;

    public FileWatch() {
        this(FileWatch::isIncidental);
    }

    /** An entry that {@code isIgnored} changes no folder. */
    FileWatch(Predicate<Path> isIgnored) {
        this.isIgnored = isIgnored;
    }

    /** Adds files that have been read {@code since} a moment. One that was written meanwhile counts as changed. */
    public synchronized void add(Iterable<Path> files, Instant since) {
        files.forEach(file -> stamps.getIfAbsentPut(file, () -> {
            Stamp stamp = stamp(file);
            return stamp instanceof OfFile found
                            && found.modified().isAfter(since)
                            && !found.modified().isAfter(Instant.now())
                    ? Missing.STAMP
                    : stamp;
        }));
    }

    public synchronized void forget(Path file) {
        stamps.remove(file);
    }

    public synchronized void keepOnly(SetIterable<Path> files) {
        stamps.removeIf((file, stamp) -> !files.contains(file));
    }

    /** Whether a file has a change that is still to be told. One that is not watched yet has, if it was written {@code since} a moment. */
    public synchronized boolean hasChanged(Path file, Instant since) {
        add(List.of(file), since);
        return !stamp(file).equals(stamps.get(file));
    }

    /** Each change is told once. */
    public synchronized ImmutableSet<Path> changes() {
        return stamps.keysView()
                .toSet()
                .select(file -> {
                    Stamp now = stamp(file);
                    return !now.equals(stamps.put(file, now));
                })
                .toImmutable();
    }

    /** Editors keep their swap files and backups under such names. */
    static boolean isIncidental(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.startsWith(".") || name.startsWith("#") || name.endsWith("~");
    }

    ImmutableSet<Path> entries(Path folder) {
        return Sets.immutable
                .of(folder.toFile().listFiles())
                .collect(File::toPath)
                .reject(isIgnored::test);
    }

    private Stamp stamp(Path file) {
        try {
            BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
            return found.isDirectory()
                    ? new OfFolder(entries(file))
                    : new OfFile(
                            found.lastModifiedTime().toInstant(), found.size(), Optional.ofNullable(found.fileKey()));
        } catch (IOException e) {
            return Missing.FILE;
        }
    }
}
