package org.z80check.spec.language;

import org.z80check.base.InputException;
import org.z80check.spec.contract.Contract;

/** Reads a contract, applies the command line's changes, and lowers it. Bad input is an {@link InputException}. */
public final class ContractLoader {
    private ContractLoader() {}

    public static Contract load(ContractRequest request) {
        return new Lowering(Lineage.named(request.contract()), request).contract();
    }

    /** The same from text, in place of {@code changes.contract()}. A file that it extends lies beside {@code fileName}. */
    public static Contract parse(String fileName, String text, ContractRequest changes) {
        return new Lowering(Lineage.written(fileName, text), changes).contract();
    }
}
