package org.z80check.api.internal;

import java.util.Optional;
import java.util.OptionalDouble;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.binding.ContractRules;
import org.z80check.spec.binding.Harness;
import org.z80check.spec.diagnosis.Reach;
import org.z80check.spec.result.Costs;
import org.z80check.spec.result.Coverage;
import org.z80check.spec.result.Finding;
import org.z80check.spec.result.NamedValue;
import org.z80check.spec.result.Result;
import org.z80check.spec.result.Verdict;
import org.z80check.spec.run.Case;
import org.z80check.spec.run.Tally;

/** Turns a finished search into its result. */
public final class Conclusion {
    private Conclusion() {}

    public static Result of(Search search, Standing reached) {
        Standing standing = reached.verdict() == Verdict.PASSED && search.barelyStarted()
                ? reached.barelyStarted(search.tally().cases())
                : reached;
        Binding binding = search.binding();
        Tally tally = search.tally();
        Coverage coverage = Reach.of(binding, standing.edges());
        ImmutableList<Finding> findings = search.findings()
                .collect(finding -> finding.withHints(Hints.of(search, finding)))
                .collect(search.stored()::save)
                .newWithAll(oversize(search, coverage).stream().toList());
        if (findings.isEmpty() && standing.verdict() == Verdict.PASSED && tally.cases() == 0) {
            throw new InputException(Location.of(search.job().name()), "no case was run, so nothing was checked");
        }
        if (findings.isEmpty() && standing.verdict() == Verdict.PASSED && search.wasCutShort()) {
            search.warnings()
                    .add(
                            "The run had barely started when it was stopped, so some boundaries or layouts were not tried. Give it more --time.");
        }
        return new Result(
                search.job().name(),
                binding,
                findings.isEmpty() ? standing.verdict() : Verdict.FAILED,
                search.settings().seed(),
                tally.cases(),
                findings,
                costs(standing, tally),
                coverage,
                search.ranEngine(),
                findings.isEmpty() ? standing.grounds() : "",
                Assumptions.of(
                        binding,
                        search.ranEngine() || (standing.verdict() == Verdict.PROVED && findings.isEmpty())
                                ? tally.reached()
                                : -1,
                        standing.unreachableBoundaries()),
                search.notes().toImmutable(),
                search.warnings().toImmutable());
    }

    private static Optional<Costs> costs(Standing standing, Tally tally) {
        OptionalDouble mean = tally.costs().map(Costs::meanCycles).orElse(OptionalDouble.empty());
        return standing.exactCosts()
                .map(exact -> new Costs(exact.best(), exact.worst(), mean, exact.stack(), true))
                // The solver's few cases say nothing about a range.
                .or(() -> tally.costs().filter(unused -> standing.verdict() != Verdict.UNKNOWN));
    }

    /** Size is the one rule that no case decides, so any case will do as its witness. */
    private static Optional<Finding> oversize(Search search, Coverage coverage) {
        int limit = search.binding().contract().limits().size().orElse(Integer.MAX_VALUE);
        if (coverage.bytes() <= limit) {
            return Optional.empty();
        }
        Case any = search.sampler().anyCase();
        Harness usual = search.binding().usual();
        return Optional.of(new Finding(
                ContractRules.SIZE_LIMIT,
                Lists.immutable.empty(),
                any,
                search.binding()
                        .contract()
                        .inputs()
                        .collectWithIndex((field, i) ->
                                new NamedValue(field.name(), any.inputs().get(i))),
                "it takes " + coverage.bytes() + " bytes, and the limit is " + limit,
                Lists.immutable.of(new NamedValue("size", limit)),
                Lists.immutable.of(new NamedValue("size", coverage.bytes())),
                Lists.immutable.empty(),
                new Finding.Culprit(usual.listing().line(usual.entry()), 0, ""),
                Lists.immutable.empty(),
                Lists.immutable.empty(),
                Optional.empty()));
    }
}
