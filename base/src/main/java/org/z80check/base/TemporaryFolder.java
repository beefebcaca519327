package org.z80check.base;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;

/** A temporary folder that its process holds a lock in, so that a later run can tell when a killed one has left it. */
public final class TemporaryFolder implements AutoCloseable {
    /** For native libraries that do not load from there. */
    public static final String NOEXEC_ADVICE = "If " + parent()
            + " is mounted noexec, name a folder that is not: Z80CHECK_JAVA_OPTS=-Djava.io.tmpdir=FOLDER";

    private static final String PREFIX = "z80check-";
    private static final String LOCK = "lock";
    private static final String DRAFT = "draft";
    private static final int ATTEMPTS = 5;

    /** More than a date and time have. */
    private static final int FEWEST_DIGITS = 15;

    /** No live process leaves its folder without a lock for this long. */
    private static final Duration ABANDONED = Duration.ofDays(1);

    /** Closing any channel to a file drops this process's lock on it, so its own are never opened twice. */
    private static final Set<Path> OWN = ConcurrentHashMap.newKeySet();

    private final Path root;
    private final FileChannel lock;

    public TemporaryFolder(String purpose) throws IOException {
        root = Files.createTempDirectory(PREFIX + purpose + "-").toAbsolutePath();
        OWN.add(root);
        Path draft = root.resolve(DRAFT);
        lock = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        try {
            lock.lock();
            Files.move(draft, root.resolve(LOCK));
        } catch (IOException e) {
            // On a file system with no locks, no other run can tell that the folder is left, and none removes it.
        }
    }

    public Path root() {
        return root;
    }

    /** Removes the folders that killed runs have left for a purpose, and says whether any is still in use. */
    public static boolean sweep(String purpose) {
        ImmutableList<Path> all = named(PREFIX + purpose + "-");
        ImmutableList<Path> left = all.select(TemporaryFolder::isAbandoned);
        left.each(TemporaryFolder::delete);
        return left.size() < all.size();
    }

    /** The folders in the system's temporary folder that are named as Java names them: a prefix, then a long number. */
    public static ImmutableList<Path> named(String prefix) {
        try (DirectoryStream<Path> all =
                Files.newDirectoryStream(parent(), prefix + "[0-9]".repeat(FEWEST_DIGITS) + "*")) {
            return Lists.immutable
                    .fromStream(StreamSupport.stream(all.spliterator(), false))
                    .select(path -> path.getFileName()
                            .toString()
                            .substring(prefix.length())
                            .matches("[0-9]+"))
                    .select(path -> Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS) && Files.isWritable(path));
        } catch (IOException | DirectoryIteratorException e) {
            return Lists.immutable.empty();
        }
    }

    /** Other processes may be adding to it, or removing it too. */
    public static void delete(Path folder) {
        for (int i = 0; i < ATTEMPTS && Files.exists(folder); i++) {
            FileUtils.deleteQuietly(folder.toFile());
        }
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(lock);
        delete(root);
        OWN.remove(root);
    }

    private static boolean isAbandoned(Path folder) {
        if (OWN.contains(folder)) {
            return false;
        }
        try (FileChannel channel = FileChannel.open(folder.resolve(LOCK), StandardOpenOption.WRITE)) {
            return channel.tryLock() != null;
        } catch (IOException | OverlappingFileLockException e) {
            String[] names = folder.toFile().list();
            return names != null
                    && Stream.of(names).allMatch(DRAFT::equals)
                    && folder.toFile().lastModified() < System.currentTimeMillis() - ABANDONED.toMillis();
        }
    }

    private static Path parent() {
        return Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
    }
}
