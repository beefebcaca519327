package org.z80check.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.jspecify.annotations.Nullable;
import org.z80check.api.internal.Job;
import org.z80check.api.internal.Search;
import org.z80check.api.internal.Settings;
import org.z80check.api.internal.compare.Baseline;
import org.z80check.corpus.AtomicFiles;
import org.z80check.emulator.text.InputException;
import org.z80check.emulator.text.Location;
import org.z80check.emulator.text.UserFiles;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.result.Result;
import org.z80check.spec.result.Verdict;
import picocli.CommandLine.Option;

/** The flags that save routines' sizes and worst cycles, and that hold routines to saved ones. */
final class BaselineOptions {
    @Option(
            names = "--baseline",
            paramLabel = "FILE",
            description = "Fails a routine that is larger, or slower at worst, than in this file.")
    private @Nullable Path against;

    @Option(
            names = "--save-baseline",
            paramLabel = "FILE",
            description = "Saves each routine's size and exact worst cycles, unless one fails.")
    private @Nullable Path saveTo;

    private @Nullable Baseline baseline;
    private boolean anyMatched;

    Search search(Job job, Binding binding, Settings settings) {
        if (against == null) {
            return new Search(job, binding, settings);
        }
        baseline = baseline == null ? Baseline.read(against) : baseline;
        Optional<Baseline.Entry> entry = baseline.find(job.name(), binding);
        anyMatched |= entry.isPresent();
        Search search = new Search(
                job, entry.map(known -> Baseline.limit(binding, known)).orElse(binding), settings);
        search.notes()
                .add(entry.map(known -> "The baseline allows " + known.bytes() + " bytes"
                                + (known.worstCycles().isPresent()
                                        ? " and " + known.worstCycles().getAsLong() + " T-states."
                                        : ". Cycles were not compared, since it has no exact figure."))
                        .orElse("It is not in the baseline, so its size and cycles were not compared."));
        return search;
    }

    /** Saves the baseline if asked to, and returns what went wrong. */
    ImmutableList<InputException> finish(ListIterable<Result> results) {
        try {
            if (against != null && results.notEmpty() && !anyMatched) {
                throw new InputException(
                        Location.of(against.toString()),
                        "none of these routines is in the baseline",
                        "Names, contracts and CPUs must match. Add them with --save-baseline.");
            }
            if (saveTo != null
                    && results.notEmpty()
                    && results.noneSatisfy(result -> result.verdict() == Verdict.FAILED)) {
                save(saveTo, results);
            }
            return Lists.immutable.empty();
        } catch (InputException e) {
            return Lists.immutable.of(e);
        }
    }

    private static void save(Path file, ListIterable<Result> results) {
        Baseline old = Files.exists(file) ? Baseline.read(file) : new Baseline(Lists.immutable.empty());
        try {
            AtomicFiles.write(file, old.updated(results).text().getBytes(UTF_8));
        } catch (IOException e) {
            throw new InputException(Location.of(file.toString()), "cannot write the baseline: " + UserFiles.reason(e));
        }
    }
}
