package org.z80check.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.jspecify.annotations.Nullable;
import org.z80check.corpus.Archive;
import org.z80check.corpus.Entry;
import org.z80check.corpus.Owner;
import org.z80check.corpus.Shelf;
import org.z80check.spec.language.Catalogue;
import org.z80check.spec.language.ContractLoader;
import org.z80check.spec.language.ContractRequest;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "list", description = "Lists the stored cases.")
final class CorpusList implements Callable<Integer> {
    private final CorpusCommand corpus;

    @Option(names = "--contract", paramLabel = "NAME|FILE", description = "Lists only this contract's cases.")
    private @Nullable String contract;

    CorpusList(CorpusCommand corpus) {
        this.corpus = corpus;
    }

    @Override
    public Integer call() {
        Archive archive = corpus.archive();
        Optional<Owner> owner = Optional.ofNullable(contract)
                .filter(name -> !isShelf(archive, name))
                .map(ContractRequest::of)
                .map(request -> archive.owner(ContractLoader.load(request), request));
        ImmutableList<Shelf> shelves = contract == null
                ? archive.shelves()
                : Lists.immutable.of(archive.shelf(owner.map(Owner::name).orElse(contract)));
        ImmutableList<Entry> entries = shelves.flatCollect(Shelf::entries)
                .select(entry -> owner.map(entry.stored().owner()::isSame).orElse(true))
                .newWithAll(owner.map(archive::underFormerNames).orElse(Lists.immutable.empty()));
        int width =
                entries.collectInt(entry -> entry.file().toString().length()).maxIfEmpty(0);
        for (Entry entry : entries) {
            String file = entry.file().toString();
            corpus.print(file
                    + " ".repeat(width + 2 - file.length())
                    + entry.stored()
                            .found()
                            .map(found -> found.fault() + ", in " + found.routine() + " (" + found.cpu() + ")")
                            .orElse("added by hand"));
        }
        long inputs = contract == null
                ? archive.allCoverage().sumOfInt(each -> each.files().size())
                : 0;
        corpus.print(CorpusCommand.count(entries.size(), "case") + " in " + archive.root()
                + (inputs == 0 ? "." : ", and " + CorpusCommand.count(inputs, "coverage input") + "."));
        return corpus.finish(shelves.flatCollect(Shelf::unreadable));
    }

    /** A user's contract can be named without its file. */
    private static boolean isShelf(Archive archive, String name) {
        return !Catalogue.names().contains(name)
                && !Files.isRegularFile(Path.of(name))
                && Files.isDirectory(archive.shelf(name).folder());
    }
}
