package org.z80check.workflow.archive;

import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.InputException;
import org.z80check.base.Stop;
import org.z80check.corpus.Archive;
import org.z80check.corpus.Entry;
import org.z80check.corpus.Redundancy;
import org.z80check.corpus.Shelf;
import org.z80check.spec.binding.Binding;
import org.z80check.workflow.job.Job;
import org.z80check.workflow.steps.Engines;
import org.z80check.workflow.steps.KeptInputs;

/** What an archive can do without, as some routines see it: redundant {@code cases} out of all that are {@code stored}, and coverage {@code inputs}. */
public record Thinning(
        ImmutableList<Path> cases, long stored, ImmutableList<Path> inputs, ImmutableList<InputException> unreadable) {
    public static Thinning of(Archive archive, ImmutableList<Job> jobs) {
        ImmutableList<Redundancy.Judge> judges = jobs.collect(job -> {
            Binding binding = job.bind();
            return new Redundancy.Judge(binding, archive.owner(binding.contract(), job.contract()));
        });
        ImmutableList<Shelf> shelves = archive.shelves();
        return new Thinning(
                shelves.flatCollect(shelf -> Redundancy.in(shelf, judges)).collect(Entry::file),
                shelves.sumOfInt(shelf -> shelf.entries().size()),
                jobs.collectWithIndex((job, i) -> new KeptInputs(
                                Engines.sampler(judges.get(i).binding().problem(), Stop.onRequest()),
                                job.portableName(),
                                Optional.of(archive.root())))
                        .flatCollect(KeptInputs::redundant)
                        .distinct(),
                shelves.flatCollect(Shelf::unreadable));
    }
}
