package org.z80check.corpus;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.base.UserFiles;

/** The folders of an archive, and names that every file system takes. */
final class Folders {
    private static final int LONGEST_NAME = 60;
    private static final Pattern WINDOWS_DEVICE = Pattern.compile("(?i)con|prn|aux|nul|(com|lpt)[0-9]");

    private Folders() {}

    static String safeName(String text) {
        String safe = text.replaceAll("[^A-Za-z0-9_+-]", "_");
        return safe.isEmpty() || WINDOWS_DEVICE.matcher(safe).matches()
                ? safe + "_"
                : safe.substring(0, Math.min(LONGEST_NAME, safe.length()));
    }

    /** What is in a folder and is not hidden, in order. One that is not there is empty. */
    static ImmutableList<Path> children(Path folder) {
        try (Stream<Path> all = Files.list(folder)) {
            return Lists.immutable.fromStream(
                    all.filter(path -> !name(path).startsWith(".")).sorted(Comparator.comparing(Folders::name)));
        } catch (NoSuchFileException e) {
            return Lists.immutable.empty();
        } catch (NotDirectoryException e) {
            throw Location.of(folder).error("this is a file, where the archive needs a folder");
        } catch (IOException e) {
            throw unreadable(folder, e);
        } catch (UncheckedIOException e) {
            throw unreadable(folder, Objects.requireNonNull(e.getCause()));
        }
    }

    static String name(Path path) {
        return String.valueOf(path.getFileName());
    }

    private static InputException unreadable(Path folder, IOException cause) {
        return Location.of(folder).error("cannot read the archive: " + UserFiles.reason(cause));
    }
}
