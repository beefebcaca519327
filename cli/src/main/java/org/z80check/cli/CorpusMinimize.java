package org.z80check.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.api.internal.Job;
import org.z80check.api.internal.KeptInputs;
import org.z80check.api.internal.Search;
import org.z80check.api.internal.Settings;
import org.z80check.api.internal.project.Project;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.base.UserFiles;
import org.z80check.corpus.Archive;
import org.z80check.corpus.Entry;
import org.z80check.corpus.Redundancy;
import org.z80check.corpus.Shelf;
import org.z80check.spec.binding.Binding;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "minimize",
        description = "Deletes copies, and cases that do to these routines just what a simpler case does.")
final class CorpusMinimize implements Callable<Integer> {
    private final CorpusCommand corpus;

    @Parameters(
            arity = "0..*",
            paramLabel = "ROUTINE",
            description = "Default: every routine in z80check.toml. With no routine, only copies go.")
    private List<String> routines = new ArrayList<>();

    @Option(names = "--dry-run", description = "Says what it would delete, and deletes nothing.")
    private boolean dryRun;

    @Mixin
    private RoutineOptions options = new RoutineOptions();

    CorpusMinimize(CorpusCommand corpus) {
        this.corpus = corpus;
    }

    @Override
    public Integer call() {
        MutableList<Selection> selections =
                Lists.mutable.withAll(routines).collect(name -> Selection.of(name, options, corpus.console()));
        if (routines.isEmpty() && Project.nearest().isPresent()) {
            selections.add(Selection.of(null, options, corpus.console()));
        }
        Archive archive = selections.getFirstOptional().map(corpus::archive).orElseGet(corpus::archive);
        ImmutableList<Job> jobs = selections.flatCollect(Selection::jobs).toImmutable();
        ImmutableList<Redundancy.Judge> judges = jobs.collect(job -> {
            Binding binding = job.bind();
            return new Redundancy.Judge(binding, archive.owner(binding.contract(), job.contract()));
        });
        ImmutableList<Shelf> shelves = archive.shelves();
        ImmutableList<Entry> redundant = shelves.flatCollect(shelf -> Redundancy.in(shelf, judges));
        redundant.collect(Entry::file).each(file -> {
            delete(file);
            corpus.print((dryRun ? "Would delete " : "Deleted ") + file);
        });
        Settings settings = Settings.defaults().withCorpus(archive.root());
        ImmutableList<Path> inputs = jobs.collectWithIndex(
                        (job, i) -> new KeptInputs(new Search(job, judges.get(i).binding(), settings)))
                .flatCollect(KeptInputs::redundant)
                .distinct();
        inputs.each(this::delete);
        if (inputs.notEmpty()) {
            corpus.print((dryRun ? "Would delete " : "Deleted ") + CorpusCommand.count(inputs.size(), "coverage input")
                    + ".");
        }
        corpus.print((dryRun ? "Would keep " : "Kept ")
                + (shelves.sumOfInt(shelf -> shelf.entries().size()) - redundant.size()) + " of "
                + CorpusCommand.count(shelves.sumOfInt(shelf -> shelf.entries().size()), "case") + "."
                + (judges.isEmpty() ? " No routine was named, so only copies were looked for." : ""));
        return corpus.finish(shelves.flatCollect(Shelf::unreadable));
    }

    private void delete(Path file) {
        try {
            if (!dryRun) {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw new InputException(Location.of(file.toString()), "cannot delete it: " + UserFiles.reason(e));
        }
    }
}
