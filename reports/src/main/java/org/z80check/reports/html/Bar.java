package org.z80check.reports.html;

import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.z80check.kernel.result.Costs;
import org.z80check.reports.words.Words;
import org.z80check.spec.result.Result;

/** One variant in the chart of cycles. The first three numbers are percentages of the slowest variant's worst case. */
record Bar(String best, String worst, String mean, String name, String verdict, String cycles, String detail) {
    static ImmutableList<Bar> of(ListIterable<Result> results) {
        long longest = results.toList().stream()
                .flatMap(result -> result.costs().stream())
                .mapToLong(costs -> costs.worst().cycles())
                .reduce(1, Math::max);
        return results.toImmutableList()
                .collect(result -> of(result, cycles -> SvgFrame.number(100 * cycles / longest)));
    }

    private static Bar of(Result result, DoubleFunction<String> share) {
        String size = Words.count(result.coverage().bytes(), "byte");
        if (result.costs().isEmpty()) {
            return new Bar("0", "0", "", result.name(), result.verdict().label(), "never returned", size);
        }
        Costs costs = result.costs().get();
        OptionalDouble mean = costs.meanCycles();
        String meanText = mean.isPresent() ? ", mean " + Words.number(Math.round(mean.getAsDouble())) : "";
        return new Bar(
                share.apply((double) costs.best().cycles()),
                share.apply((double) costs.worst().cycles()),
                mean.isPresent() ? share.apply(mean.getAsDouble()) : "",
                result.name(),
                result.verdict().label(),
                Words.cycles(costs),
                Words.exactness(costs) + meanText + ", " + size);
    }
}
