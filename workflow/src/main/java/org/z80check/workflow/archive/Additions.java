package org.z80check.workflow.archive;

import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.Location;
import org.z80check.corpus.Archive;
import org.z80check.corpus.CaseReader;
import org.z80check.corpus.Fitter;
import org.z80check.corpus.NamedCase;
import org.z80check.corpus.Owner;
import org.z80check.corpus.Shelf;
import org.z80check.corpus.StoredCase;
import org.z80check.corpus.StoredPlaces;
import org.z80check.corpus.TypedCase;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.language.ContractLoader;
import org.z80check.spec.language.ContractRequest;

/** Stores cases that the user types, or adopts from files. A routine's {@code binding} lets a case name its labels and layouts. */
public record Additions(ContractRequest request, Optional<Binding> binding) {
    /** Nothing is stored unless all of them fit. */
    public ListIterable<Shelf.Saved> store(Archive archive, ListIterable<Path> files, ListIterable<String> words) {
        Contract contract = binding.map(Binding::contract).orElseGet(() -> ContractLoader.load(request));
        Owner owner = archive.owner(contract, request);
        MutableList<StoredCase> cases =
                files.collect(file -> adopt(file, contract, owner)).toList();
        if (words.notEmpty()) {
            NamedCase typed = binding.map(known -> TypedCase.parse(known, words))
                    .orElseGet(() -> TypedCase.parse(contract, words));
            Fitter.requireAdmitted(contract, typed, Location.of(words.makeString(" ")));
            cases.add(new StoredCase(owner, typed, StoredPlaces.of(contract), Optional.empty()));
        }
        return cases.collect(archive.shelf(contract.name())::save);
    }

    private static StoredCase adopt(Path file, Contract contract, Owner owner) {
        StoredCase stored = CaseReader.read(file);
        NamedCase values = stored.valuesFor(contract);
        Fitter.misfit(contract, values, field -> false).ifPresent(reason -> {
            throw Location.of(file).error("the case does not fit contract " + contract.name() + ": " + reason);
        });
        return new StoredCase(owner, values, StoredPlaces.of(contract), stored.found());
    }
}
