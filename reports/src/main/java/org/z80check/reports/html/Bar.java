package org.z80check.reports.html;

import java.util.function.DoubleFunction;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.z80check.reports.words.Words;
import org.z80check.spec.result.Result;

/** One variant in the chart of cycles. The first three numbers are percentages of the slowest variant's worst case. */
record Bar(String best, String worst, String mean, String name, String verdict, String cycles, String detail) {
    static ImmutableList<Bar> of(ListIterable<Result> results) {
        double longest = (double) Math.max(
                1,
                results.collectLong(result -> result.costs()
                                .map(costs -> costs.worst().cycles())
                                .orElse(0L))
                        .maxIfEmpty(0));
        DoubleFunction<String> share = cycles -> SvgFrame.number(100 * cycles / longest);
        return results.collect(result -> {
                    String size = Words.count(result.coverage().bytes(), "byte");
                    return result.costs()
                            .map(costs -> new Bar(
                                    share.apply((double) costs.best().cycles()),
                                    share.apply((double) costs.worst().cycles()),
                                    costs.meanCycles().isPresent()
                                            ? share.apply(costs.meanCycles().getAsDouble())
                                            : "",
                                    result.name(),
                                    result.verdict().label(),
                                    Words.cycles(costs),
                                    Words.exactness(costs)
                                            + (costs.meanCycles().isPresent()
                                                    ? ", mean "
                                                            + Words.number(Math.round(costs.meanCycles()
                                                                    .getAsDouble()))
                                                    : "")
                                            + ", " + size))
                            .orElseGet(() -> new Bar(
                                    "0",
                                    "0",
                                    "",
                                    result.name(),
                                    result.verdict().label(),
                                    "never returned",
                                    size));
                })
                .toImmutable();
    }
}
