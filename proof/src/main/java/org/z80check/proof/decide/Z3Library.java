package org.z80check.proof.decide;

import com.microsoft.z3.Global;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.TemporaryFolder;
import org.z80check.base.UserFiles;

/** Z3's native library, which its jar unpacks into a temporary folder of its own choosing. */
public final class Z3Library {
    /** A process holds a folder for this purpose while it unpacks the library. */
    private static final String UNPACKING = "unpacking";

    private static final Pattern FILE = Pattern.compile("libz3(java)?\\.(so|dylib|dll)|vcruntime[0-9_]*\\.dll");

    /** A question stops at {@link Z3#MOST_MEGABYTES}. This is for the steps of Z3 that do not look at that. */
    private static final int HARD_LIMIT_MEGABYTES = Z3.MOST_MEGABYTES * 3 / 2;

    private static final class Loaded {
        static final Optional<String> FAILURE = unpack();
    }

    private Z3Library() {}

    /** Loads it once, and gives the reason if it cannot be used. */
    public static Optional<String> load() {
        return Loaded.FAILURE;
    }

    /** Removes unpacked copies. One that is loaded needs its files no more, and any other was left by a killed run. */
    public static void sweep() {
        // Listing comes first, so that a copy that is begun after the check is not in the list.
        ImmutableList<Path> copies = TemporaryFolder.named("turnkey");
        if (!TemporaryFolder.sweep(UNPACKING)) {
            copies.select(Z3Library::holdsOnlyZ3).each(TemporaryFolder::delete);
        }
    }

    @SuppressWarnings("try") // Holding the folder is its whole use.
    private static Optional<String> unpack() {
        try (TemporaryFolder unpacking = new TemporaryFolder(UNPACKING)) {
            Global.setParameter("memory_max_size", Integer.toString(HARD_LIMIT_MEGABYTES));
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of("Z3 needs a temporary folder (" + UserFiles.reason(e)
                    + "). Name one with Z80CHECK_JAVA_OPTS=-Djava.io.tmpdir=FOLDER");
        } catch (LinkageError | RuntimeException e) {
            return Optional.of("Z3 does not load on this system ("
                    + Objects.requireNonNullElse(e.getCause(), e).getMessage() + "). " + TemporaryFolder.NOEXEC_ADVICE);
        } finally {
            sweep();
        }
    }

    private static boolean holdsOnlyZ3(Path folder) {
        String[] names = folder.toFile().list();
        return names != null && Stream.of(names).allMatch(FILE.asMatchPredicate());
    }
}
