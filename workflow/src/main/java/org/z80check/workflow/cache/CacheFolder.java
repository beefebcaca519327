package org.z80check.workflow.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.function.IOFunction;
import org.eclipse.collections.api.factory.primitive.ObjectLongMaps;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableObjectLongMap;
import org.z80check.base.AtomicFiles;

/**
 * Files that may be lost at any time. Each is named by its key and by a digest of that key with its bytes, so one that is damaged or renamed
 * is not found, and runs that write at once do not clash.
 */
record CacheFolder(Path root) {

    private static final int MOST_FILES = 2_000;
    private static final long MOST_BYTES = 32L << 20;

    /** An edit that is undone, or a branch that is checked out again, finds its proof. */
    private static final int MOST_FILES_PER_KEY = 8;

    private static final int DIGITS = 40;
    private static final String SUFFIX = ".proof";

    /** The first of a key's files, from the latest, that {@code reader} makes something of. */
    <T> Optional<T> find(String key, IOFunction<byte[], Optional<T>> reader) {
        for (File file : latestFirst(prefix(key))) {
            try {
                byte[] bytes = file.length() <= MOST_BYTES ? Files.readAllBytes(file.toPath()) : new byte[0];
                Optional<T> found = name(key, bytes).equals(file.getName()) ? reader.apply(bytes) : Optional.empty();
                if (found.isPresent()) {
                    file.setLastModified(System.currentTimeMillis());
                    return found;
                }
            } catch (IOException e) {
                // Another run has just dropped it.
            }
        }
        return Optional.empty();
    }

    /** It drops the files that have gone unused for longest. */
    void add(String key, byte[] bytes) throws IOException {
        Path ignore = root.resolve(".gitignore");
        if (!Files.exists(ignore)) {
            AtomicFiles.write(
                    ignore, "# z80check keeps proofs here. This folder is safe to delete.\n*\n".getBytes(UTF_8));
        }
        AtomicFiles.write(root.resolve(name(key, bytes)), bytes);
        AtomicFiles.sweep(root);
        latestFirst(prefix(key)).drop(MOST_FILES_PER_KEY).each(File::delete);
        long[] total = {0};
        latestFirst("").forEachWithIndex((file, i) -> {
            total[0] += file.length();
            if (i >= MOST_FILES || total[0] > MOST_BYTES) {
                file.delete();
            }
        });
    }

    private MutableList<File> latestFirst(String prefix) {
        File[] files = root.toFile().listFiles((folder, name) -> name.startsWith(prefix) && name.endsWith(SUFFIX));
        // Other runs change the times, so each is read once.
        MutableObjectLongMap<File> times = ObjectLongMaps.mutable.empty();
        Stream.ofNullable(files)
                .flatMap(Arrays::stream)
                .filter(File::isFile)
                .forEach(file -> times.put(file, -file.lastModified()));
        return times.keysView().toList().sortThisByLong(times::get);
    }

    private static String prefix(String key) {
        return key.substring(0, DIGITS) + "-";
    }

    private static String name(String key, byte[] bytes) {
        MessageDigest sha = DigestUtils.updateDigest(DigestUtils.getSha256Digest(), key);
        return prefix(key) + HexFormat.of().formatHex(sha.digest(bytes)).substring(0, DIGITS) + SUFFIX;
    }
}
