package org.z80check.corpus;

import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.language.ContractRequest;

/** A folder of counterexamples, with a {@link Shelf} for each contract's name. Reading it creates nothing. */
public record Archive(Path root) {
    private static final String COVERAGE = "coverage";

    public Owner owner(Contract contract, ContractRequest request) {
        return Owner.of(contract, request, root);
    }

    public Shelf shelf(String contractName) {
        return new Shelf(folder(contractName));
    }

    /** The cases that a contract stored while it had another name. */
    public ImmutableList<Entry> underFormerNames(Owner owner) {
        return orphans(owner).select(entry -> isFormer(entry, owner));
    }

    public boolean isFormer(Entry entry, Owner owner) {
        return entry.stored().owner().isRenamed(owner, root);
    }

    /** The cases of other names whose contract is no longer in its file: it has gone, or this contract is there. */
    public ImmutableList<Entry> orphans(Owner owner) {
        ImmutableList<Path> others =
                Files.isDirectory(root) && Files.isReadable(root) ? Folders.children(root) : Lists.immutable.empty();
        return others.select(other -> !other.equals(folder(owner.name())) && Files.isDirectory(other))
                .select(other ->
                        Shelf.firstOwners(other).distinct().anyMatch(former -> former.isDisplaced(owner, root)))
                .flatCollect(other -> new Shelf(other).entries())
                .select(entry -> entry.stored().owner().isDisplaced(owner, root));
    }

    public ImmutableList<Shelf> shelves() {
        return Folders.children(root).select(Files::isDirectory).collect(Shelf::new);
    }

    /** {@code key} tells the routine, and the way in which the fuzzer's bytes make a case. */
    public CoverageInputs coverage(String contractName, String key) {
        return new CoverageInputs(folder(contractName).resolve(COVERAGE).resolve(Folders.safeName(key)));
    }

    public ImmutableList<CoverageInputs> allCoverage() {
        return Folders.children(root)
                .collect(folder -> folder.resolve(COVERAGE))
                .select(Files::isDirectory)
                .flatCollect(Folders::children)
                .select(Files::isDirectory)
                .collect(CoverageInputs::new);
    }

    public Path folder(String contractName) {
        return root.resolve(Folders.safeName(contractName));
    }
}
