package org.z80check.corpus;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.codec.digest.DigestUtils;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Declaration;
import org.z80check.spec.contract.Role;
import org.z80check.spec.language.Catalogue;
import org.z80check.spec.language.ContractRequest;

/**
 * The contract that a case belongs to. A contract stays itself when it is edited in place, or moved unchanged.
 *
 * @param source its file as seen from the archive, or {@code built-in}
 * @param outline a digest of its variables' names and its expectations, which options and places do not change
 */
public record Owner(String name, String source, String outline) {
    private static final String BUILT_IN = "built-in";

    static Owner of(Contract contract, ContractRequest request, Path archive) {
        String source = Catalogue.names().contains(request.contract())
                ? BUILT_IN
                : seenFrom(archive, Path.of(contract.location().file()));
        String outline = contract.declarations()
                .reject(each -> each.role() == Role.SCRATCH)
                .collect(Declaration::name)
                .newWithAll(contract.model()
                        .expectations()
                        .collect(each -> each.text().replaceAll("\\s", "")))
                .toSortedSet()
                .makeString("\n");
        return new Owner(contract.name(), source, DigestUtils.sha256Hex(outline).substring(0, 8));
    }

    /** A file that was written by hand may give the name alone. */
    public boolean isSame(Owner other) {
        return name.equals(other.name)
                && (source.equals(other.source)
                        || outline.equals(other.outline)
                        || isNameAlone()
                        || other.isNameAlone());
    }

    /** Whether this is {@code now} under an earlier name: in the same file, or unchanged in a file that has gone. */
    boolean isRenamed(Owner now, Path archive) {
        return isDisplaced(now, archive) && (source.equals(now.source) || outline.equals(now.outline));
    }

    boolean isDisplaced(Owner now, Path archive) {
        return !name.equals(now.name)
                && !source.isEmpty()
                && !source.equals(BUILT_IN)
                && (source.equals(now.source) || !existsFrom(archive));
    }

    private boolean existsFrom(Path archive) {
        try {
            return Files.exists(archive.toAbsolutePath().resolve(source).normalize());
        } catch (InvalidPathException e) {
            return false;
        }
    }

    private boolean isNameAlone() {
        return source.isEmpty() && outline.isEmpty();
    }

    private static String seenFrom(Path archive, Path file) {
        Path from = archive.toAbsolutePath().normalize();
        Path to = file.toAbsolutePath().normalize();
        return (Objects.equals(from.getRoot(), to.getRoot()) ? from.relativize(to) : to)
                .toString()
                .replace(File.separatorChar, '/');
    }
}
