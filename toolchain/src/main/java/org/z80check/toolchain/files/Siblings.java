package org.z80check.toolchain.files;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Looks up a name from another file's folder, as the system that the file was written on would. */
public final class Siblings {
    private Siblings() {}

    /** The regular file with this name, relative to the folder of {@code neighbour}. */
    public static Optional<Path> find(Path neighbour, String name) {
        Path folder = neighbour.getParent();
        return in(folder == null ? Path.of("") : folder, name);
    }

    /** Windows separates folders by backslashes, and ignores letter case. */
    public static Optional<Path> in(Path folder, String name) {
        try {
            Path exact = folder.resolve(name.replace('\\', '/')).normalize();
            return (Files.exists(exact) ? Optional.of(exact) : inAnyCase(exact)).filter(Files::isRegularFile);
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    private static Optional<Path> inAnyCase(Path path) {
        Path root = path.getRoot();
        Path found = root == null ? Path.of("") : root;
        for (Path part : path) {
            Optional<Path> next = Files.exists(found.resolve(part))
                    ? Optional.of(found.resolve(part))
                    : child(found, part.toString());
            if (next.isEmpty()) {
                return next;
            }
            found = next.get();
        }
        return Optional.of(found);
    }

    private static Optional<Path> child(Path folder, String name) {
        try (Stream<Path> children = Files.list(folder)) {
            return children.filter(child -> name.equalsIgnoreCase(String.valueOf(child.getFileName())))
                    .sorted()
                    .findFirst();
        } catch (IOException | UncheckedIOException e) {
            return Optional.empty();
        }
    }
}
