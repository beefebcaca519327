package org.z80check.corpus;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.AtomicFiles;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.base.UserFiles;

/** A folder of the fuzzer's inputs that added coverage. Each is named by its SHA-1, which shows whether it is whole. */
public record CoverageInputs(Path folder) {
    private static final int LARGEST = 1 << 20;
    private static final Pattern NAME = Pattern.compile("[0-9a-f]{40}");

    public ImmutableList<Path> files() {
        return Folders.children(folder)
                .select(file -> NAME.matcher(Folders.name(file)).matches());
    }

    /** Nothing, if it is half-written or gone: a fuzzer replaces its inputs as it runs. */
    public static Optional<byte[]> read(Path file) {
        try {
            return Files.isRegularFile(file)
                    ? Optional.of(UserFiles.bytes(file, LARGEST, "a fuzzer's input"))
                            .filter(bytes -> DigestUtils.sha1Hex(bytes).equals(Folders.name(file)))
                    : Optional.empty();
        } catch (InputException e) {
            return Optional.empty();
        }
    }

    /** Says whether it was new. */
    public boolean add(byte[] input) {
        Path file = folder.resolve(DigestUtils.sha1Hex(input));
        if (read(file).isPresent()) {
            return false;
        }
        try {
            AtomicFiles.write(file, input);
            return true;
        } catch (IOException e) {
            throw Location.of(folder).error("cannot store the fuzzer's inputs: " + UserFiles.reason(e));
        }
    }

    /** Takes those that it lacks, and says how many. */
    public int addAll(CoverageInputs other) {
        AtomicFiles.sweep(folder);
        return other.files()
                .reject(file -> Files.exists(folder.resolve(Folders.name(file))))
                .count(file -> read(file).map(this::add).orElse(false));
    }
}
