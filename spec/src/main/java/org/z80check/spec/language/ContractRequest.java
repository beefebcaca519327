package org.z80check.spec.language;

import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;

/**
 * A contract and the command line's changes to it.
 *
 * @param contract a built-in contract's name, or a file
 * @param settings each {@code OPTION=VALUE}
 * @param requirements each an expression
 * @param places each {@code NAME=PLACE}
 * @param modelOptional whether outputs may lack expectations, because the caller supplies a model
 */
public record ContractRequest(
        String contract,
        ImmutableList<String> settings,
        ImmutableList<String> requirements,
        ImmutableList<String> places,
        Optional<String> entry,
        boolean onePage,
        boolean packed,
        boolean modelOptional) {

    public static ContractRequest of(String contract) {
        ImmutableList<String> none = Lists.immutable.empty();
        return new ContractRequest(contract, none, none, none, Optional.empty(), false, false, false);
    }

    /** A later setting of an option wins. */
    public ContractRequest withSetting(String setting) {
        return new ContractRequest(
                contract, settings.newWith(setting), requirements, places, entry, onePage, packed, modelOptional);
    }

    public ContractRequest withModelOptional() {
        return new ContractRequest(contract, settings, requirements, places, entry, onePage, packed, true);
    }

    public ContractRequest withEntry(String other) {
        return new ContractRequest(
                contract, settings, requirements, places, Optional.of(other), onePage, packed, modelOptional);
    }
}
