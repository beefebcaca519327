package org.z80check.corpus;

import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.z80check.spec.contract.Contract;

/** What one file of the archive holds. A case that was typed by hand was not {@code found} anywhere. */
public record StoredCase(Owner owner, NamedCase values, StoredPlaces places, Optional<Discovery> found) {
    public static final int FORMAT = 1;

    /** Its values, with any input that the contract has renamed since under its new name. */
    public NamedCase valuesFor(Contract contract) {
        return places.carry(values, contract);
    }

    /** How its file's name starts. */
    String title() {
        return found.map(known -> known.boundaries().isEmpty()
                        ? known.kind()
                        : known.boundaries().makeString("+"))
                .orElse("added");
    }

    /** It covers the whole file, so that archives never hold different bytes under one name. */
    String digest() {
        return DigestUtils.sha256Hex(CaseWriter.text(this));
    }
}
