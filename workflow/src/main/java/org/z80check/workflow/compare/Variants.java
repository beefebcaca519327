package org.z80check.workflow.compare;

import java.util.Optional;
import java.util.function.Function;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.base.Stop;
import org.z80check.kernel.result.Verdict;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.compare.Pairing;
import org.z80check.spec.compare.Promises;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.result.Comparison;
import org.z80check.spec.result.Result;
import org.z80check.workflow.Workflow;
import org.z80check.workflow.job.Job;
import org.z80check.workflow.job.Settings;
import org.z80check.workflow.steps.Engines;

/** Checks variants of a routine, and compares each with the first. */
public final class Variants {
    private Variants() {}

    /** A variant that has been read. It has a {@code pairing} if it can be compared with the first. */
    private record Variant(Job job, Promises promises, Optional<Pairing> pairing) {}

    /** Whatever makes the comparison unusable is reported first. {@code checker} holds a routine to its own contract. */
    public static Comparison compare(
            ImmutableList<Job> jobs, Function<Job, Binding> binder, Settings settings, Workflow checker) {
        ImmutableList<Promises> read = jobs.collect(job -> new Promises(binder.apply(withoutModel(job))));
        Variant first = new Variant(jobs.getFirst(), read.getFirst(), Optional.empty());
        ImmutableList<Variant> others =
                jobs.drop(1).collectWithIndex((job, i) -> pair(first, job, read.get(i + 1), settings));
        MutableList<Result> results = Lists.mutable.of(check(first, settings, checker));
        MutableList<Comparison.Agreement> agreements = Lists.mutable.empty();
        for (Variant variant : others) {
            Result result = check(variant, settings, checker);
            boolean byModel = results.getFirst().verdict() == Verdict.PROVED
                    && result.verdict() == Verdict.PROVED
                    && first.promises().fixesSameResultsAs(variant.promises());
            Comparison.Agreement agreement = variant.pairing()
                    .map(pairing -> byModel
                            ? Agreements.byModel(variant.job(), pairing)
                            : Agreements.byRunning(withoutModel(variant.job()), pairing, settings))
                    .orElseGet(() -> Agreements.unlike(variant.job()));
            // With no model of its own, a variant that differs from the first is wrong.
            boolean wrong = variant.promises().lacksModel()
                    && result.findings().isEmpty()
                    && agreement.verdict() == Verdict.FAILED;
            results.add(wrong ? agreement.evidence().orElseThrow() : result);
            agreements.add(agreement);
        }
        return new Comparison(results.toImmutable(), agreements.toImmutable());
    }

    private static Variant pair(Variant first, Job job, Promises promises, Settings settings) {
        if (!first.promises().isLike(promises)) {
            return new Variant(job, promises, Optional.empty());
        }
        Contract contract = promises.binding().contract();
        if (promises.results().isEmpty()) {
            throw contract.location()
                    .error(
                            "contract " + contract.name() + " declares no result, so there is nothing to compare",
                            "Add one, such as `output result: u8 in a`. It needs no `expect`, and may share an input's place.");
        }
        Pairing pairing = new Pairing(first.job().name(), first.promises(), promises);
        requireSomeCase(first.promises().binding(), settings.stop());
        requireSomeCase(promises.binding(), settings.stop());
        try {
            requireSomeCase(pairing.binding(), settings.stop());
        } catch (InputException e) {
            String problem = "it shares no input with " + first.job().name() + ", so there is nothing to compare: ";
            throw Location.of(job.name()).error(problem + e.problem(), "Loosen a `require`.");
        }
        return new Variant(job, promises, Optional.of(pairing));
    }

    private static Result check(Variant variant, Settings settings, Workflow checker) {
        Binding binding = variant.promises().binding();
        return variant.promises().lacksModel()
                ? checker.run(withoutModel(variant.job()), binding, settings.withoutCorpus())
                : checker.run(variant.job(), binding, settings);
    }

    private static Job withoutModel(Job job) {
        return job.with(job.name(), job.contract().withModelOptional());
    }

    private static void requireSomeCase(Binding binding, Stop stop) {
        if (!binding.problem().usual().knowns().admitsAll()) {
            Engines.sampler(binding.problem(), stop);
        }
    }
}
