package org.z80check.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;
import org.z80check.api.internal.Job;
import org.z80check.api.internal.Search;
import org.z80check.api.internal.Settings;
import org.z80check.api.internal.compare.Baseline;
import org.z80check.base.AtomicFiles;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.base.UserFiles;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.result.Costs;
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

    Optional<Destinations.Destination> destination() {
        return Optional.ofNullable(saveTo).map(file -> new Destinations.Destination("--save-baseline", file));
    }

    /** Refuses to save over a file that is no baseline. */
    void checkDestination() {
        saved();
    }

    /** Runs a workflow, with the baseline's figures as limits. */
    Result check(Job job, Binding binding, Settings settings, Function<Search, Result> workflow) {
        Result result = workflow.apply(search(job, binding, settings));
        MutableList<String> warnings = Lists.mutable.empty();
        boolean unproved = result.verdict() == Verdict.PASSED || result.verdict() == Verdict.UNKNOWN;
        if (unproved && baseline != null) {
            baseline.find(job.name(), binding)
                    .map(Baseline.Entry::worstCycles)
                    .orElse(OptionalLong.empty())
                    .ifPresent(
                            cycles -> warnings.add(
                                    "The baseline's " + cycles
                                            + " T-states are exact, but this run could only sample the cycles, so a slower worst case may have been missed. Try `z80check prove --baseline`."));
        }
        if (saveTo != null
                && result.verdict() != Verdict.FAILED
                && result.costs().filter(Costs::exact).isEmpty()) {
            OptionalLong old = saved().find(job.name(), binding)
                    .map(Baseline.Entry::worstCycles)
                    .orElse(OptionalLong.empty());
            warnings.add("The cycles could only be sampled, so "
                    + (old.isPresent()
                            ? saveTo + " keeps its exact " + old.getAsLong() + " T-states."
                            : saveTo + " gets no figure for them.")
                    + " Try `z80check prove --save-baseline`.");
        }
        return result.withWarnings(warnings);
    }

    private Search search(Job job, Binding binding, Settings settings) {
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

    private Baseline saved() {
        return saveTo != null && Files.exists(saveTo) ? Baseline.read(saveTo) : new Baseline(Lists.immutable.empty());
    }

    private void save(Path file, ListIterable<Result> results) {
        Baseline updated = saved().updated(results);
        for (Result result : results) {
            long seen = result.costs().map(costs -> costs.worst().cycles()).orElse(0L);
            long kept = updated.find(result.name(), result.binding())
                    .orElseThrow()
                    .worstCycles()
                    .orElse(seen);
            if (seen > kept) {
                throw new InputException(
                        Location.of(file.toString()),
                        "nothing was saved: " + result.name() + " now takes at least " + seen
                                + " T-states, and there is no exact figure to replace its " + kept,
                        "Try `z80check prove --save-baseline`. To stop comparing its cycles, delete its `worstCycles`.");
            }
        }
        try {
            AtomicFiles.write(file, updated.text().getBytes(UTF_8));
        } catch (IOException e) {
            throw new InputException(Location.of(file.toString()), "cannot write the baseline: " + UserFiles.reason(e));
        }
    }
}
