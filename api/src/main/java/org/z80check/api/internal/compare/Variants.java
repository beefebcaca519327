package org.z80check.api.internal.compare;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;
import org.z80check.api.internal.Job;
import org.z80check.api.internal.Search;
import org.z80check.api.internal.Settings;
import org.z80check.api.internal.Workflows;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.result.Comparison;
import org.z80check.spec.result.Result;
import org.z80check.spec.result.Verdict;

/** Checks variants of a routine, and compares each with the first. */
public final class Variants {
    private final Settings settings;
    private final Starter starter;
    private final MutableList<Result> results = Lists.mutable.empty();
    private final MutableList<Comparison.Agreement> agreements = Lists.mutable.empty();
    private @Nullable Job first;
    private @Nullable Binding firstBinding;
    private @Nullable Reference reference;

    /** Starts a search, which lets the caller add limits. */
    public interface Starter {
        Search search(Job job, Binding binding, Settings settings);
    }

    private Variants(Settings settings, Starter starter) {
        this.settings = settings;
        this.starter = starter;
    }

    public static Comparison compare(ImmutableList<Job> jobs, Settings settings, Starter starter) {
        Variants variants = new Variants(settings, starter);
        // A file that cannot be read is reported before any time goes into the others.
        ImmutableList<Binding> bindings = jobs.collect(job -> withoutModel(job).bind());
        jobs.forEachWithIndex((job, i) -> variants.add(job, bindings.get(i)));
        return new Comparison(variants.results.toImmutable(), variants.agreements.toImmutable());
    }

    private void add(Job job, Binding binding) {
        first = first == null ? job : first;
        firstBinding = firstBinding == null ? binding : firstBinding;
        boolean comparable = Reference.alike(firstBinding.contract(), binding.contract());
        boolean lacksModel = Reference.lacksModel(binding.contract());
        Result result = lacksModel && comparable
                ? Workflows.check(starter.search(
                        withoutModel(job),
                        reference().model(binding, binding.contract().model().expectations()),
                        reference().settings(settings)))
                : Workflows.check(starter.search(job, job.bind(), settings));
        if (results.notEmpty()) {
            agreements.add(
                    !comparable
                            ? new Comparison.Agreement(
                                    job.name(),
                                    Verdict.UNKNOWN,
                                    "their contracts have other inputs or results",
                                    Optional.empty())
                            : lacksModel ? agreement(result) : compareByModel(job, binding, result));
        }
        results.add(result);
    }

    private Comparison.Agreement compareByModel(Job job, Binding binding, Result result) {
        Result base = results.get(0);
        Contract contract = binding.contract();
        // Each set-up routine fills the model's tables in its own way.
        boolean determined = contract.convention().setup().isEmpty()
                && base.binding().contract().convention().setup().isEmpty()
                && contract.model()
                        .expectations()
                        .allSatisfy(each -> each.expected().isPresent())
                && contract.model()
                        .expectations()
                        .collect(each -> binding.usual().specialise(each.holds()))
                        .equals(base.binding()
                                .contract()
                                .model()
                                .expectations()
                                .collect(each -> base.binding().usual().specialise(each.holds())));
        if (determined && base.verdict() == Verdict.PROVED && result.verdict() == Verdict.PROVED) {
            return new Comparison.Agreement(
                    job.name(), Verdict.PROVED, "both are proved against one model", Optional.empty());
        }
        return agreement(Workflows.check(new Search(
                withoutModel(job),
                reference().model(binding, Lists.immutable.empty()),
                reference().settings(settings))));
    }

    /** Faults of other kinds are no difference in the results, but they leave the comparison unproved. */
    private static Comparison.Agreement agreement(Result evidence) {
        Comparison.Agreement draft = new Comparison.Agreement(
                evidence.name(), evidence.verdict(), evidence.grounds(), Optional.of(evidence));
        return evidence.verdict() == Verdict.FAILED && draft.differences().isEmpty()
                ? new Comparison.Agreement(
                        evidence.name(), Verdict.PASSED, "it breaks the contract in other ways", draft.evidence())
                : draft;
    }

    private Reference reference() {
        if (reference == null) {
            reference = new Reference(requireNonNull(first).name(), requireNonNull(firstBinding), settings);
        }
        return reference;
    }

    private static Job withoutModel(Job job) {
        return job.with(job.name(), job.contract().withModelOptional());
    }
}
