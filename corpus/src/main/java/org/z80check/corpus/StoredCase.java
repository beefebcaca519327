package org.z80check.corpus;

import java.util.Optional;

/** What one file of the archive holds. A case that was typed by hand was not {@code found} anywhere. */
public record StoredCase(Owner owner, NamedCase values, Optional<Discovery> found) {
    public static final int FORMAT = 1;

    public boolean isSame(StoredCase other) {
        return owner.isSame(other.owner) && values.identity().equals(other.values.identity());
    }

    /** How its file's name starts. */
    String title() {
        return found.map(known -> known.boundaries().isEmpty()
                        ? known.kind()
                        : known.boundaries().makeString("+"))
                .orElse("added");
    }

    String digest() {
        return Digest.of(owner.name() + "\n" + owner.outline() + "\n" + values.identity());
    }
}
