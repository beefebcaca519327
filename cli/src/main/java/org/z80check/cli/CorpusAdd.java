package org.z80check.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.InputException;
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
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "add", description = "Stores a case that you type, or adopts cases from files.")
final class CorpusAdd implements Callable<Integer> {
    private final CorpusCommand corpus;

    @Parameters(
            arity = "1..*",
            paramLabel = "[ROUTINE] NAME=VALUE|FILE.json",
            description =
                    "Inputs, such as p1.x=8. Those left out have their typical values. A routine is needed only to choose its contract in z80check.toml.")
    private List<String> arguments = new ArrayList<>();

    @Mixin
    private RoutineOptions options = new RoutineOptions();

    CorpusAdd(CorpusCommand corpus) {
        this.corpus = corpus;
    }

    @Override
    public Integer call() {
        MutableList<String> words = Lists.mutable.withAll(arguments).reject(CorpusAdd::isCaseFile);
        MutableList<Path> files =
                Lists.mutable.withAll(arguments).select(CorpusAdd::isCaseFile).collect(Path::of);
        Optional<Selection> selection = words.notEmpty() && !words.get(0).contains("=")
                ? Optional.of(Selection.of(words.remove(0), options, corpus.console()))
                : Optional.empty();
        if (selection.filter(known -> known.jobs().size() != 1).isPresent() || (words.isEmpty() && files.isEmpty())) {
            throw new InputException(
                    Location.of(arguments.get(0)),
                    "this is not one routine and a case",
                    "Give the case as in `z80check corpus add p1.x=8 p2.x=0`.");
        }
        Optional<Binding> binding =
                selection.map(known -> known.jobs().getOnly().bind());
        ContractRequest request = selection
                .map(known -> known.jobs().getOnly().contract())
                .orElseGet(() -> options.job(Path.of("")).contract());
        Contract contract = binding.map(Binding::contract).orElseGet(() -> ContractLoader.load(request));
        Archive archive = selection.map(corpus::archive).orElseGet(corpus::archive);
        Owner owner = archive.owner(contract, request);
        MutableList<StoredCase> cases = files.collect(file -> adopt(file, contract, owner));
        if (words.notEmpty()) {
            NamedCase typed = binding.map(known -> TypedCase.parse(known, words))
                    .orElseGet(() -> TypedCase.parse(contract, words));
            Fitter.requireAdmitted(contract, typed, Location.of(words.makeString(" ")));
            cases.add(new StoredCase(owner, typed, StoredPlaces.of(contract), Optional.empty()));
        }
        Shelf shelf = archive.shelf(contract.name());
        cases.collect(shelf::save)
                .each(saved -> corpus.print((saved.isNew() ? "Added " : "Already stored as ") + saved.file()));
        return 0;
    }

    private static StoredCase adopt(Path file, Contract contract, Owner owner) {
        StoredCase stored = CaseReader.read(file);
        NamedCase values = stored.valuesFor(contract);
        Fitter.misfit(contract, values, field -> false).ifPresent(reason -> {
            throw new InputException(
                    Location.of(file.toString()), "the case does not fit contract " + contract.name() + ": " + reason);
        });
        return new StoredCase(owner, values, StoredPlaces.of(contract), stored.found());
    }

    private static boolean isCaseFile(String word) {
        return word.toLowerCase(Locale.ROOT).endsWith(".json");
    }
}
