package org.z80check.reports.html;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.reports.words.Reached;
import org.z80check.reports.words.Words;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.result.Result;

/** One routine's row in the summary, and its section. Text that does not apply is "". */
record RoutineView(
        String id,
        String name,

        String verdict,
        String contract,
        String description,
        String cpu,
        long seed,
        String cases,
        String bytes,
        String cycles,
        String exactness,
        String stack,
        String coverage,
        int percent,
        String grounds,
        ImmutableList<String> restsOn,
        ImmutableList<String> notes,
        ImmutableList<FindingView> findings,
        ImmutableList<SourceRow> source,
        ImmutableList<ContractTable> tables) {
    static RoutineView of(Result result, int index) {
        String id = "routine-" + (index + 1);

        Reached reached = Reached.of(result.coverage());
        int all = Math.max(1, reached.allInstructions() + reached.allBranches());
        return new RoutineView(
                id,
                result.name(),
                result.verdict().label(),
                result.problem().name(),
                result.contract().map(Contract::description).orElse(""),
                result.problem().program().cpu().label(),
                result.seed(),
                Words.number(result.cases()),
                Words.number(result.coverage().bytes()),
                result.costs().map(Words::cycles).orElse(""),
                result.costs().map(Words::exactness).orElse(""),
                result.costs().map(costs -> Words.number(costs.stack())).orElse(""),
                result.coverageMeasured() ? reached.text() : "",
                100 * (reached.instructions() + reached.branches()) / all,
                Words.grounds(result),
                result.restsOn(),
                result.remarks()
                        .notes()
                        .newWithAll(result.remarks().warnings().collect(warning -> "Warning: " + warning)),
                result.findings().collectWithIndex((finding, i) -> FindingView.of(result, id, i)),
                SourceRow.of(result, id),
                result.contract().map(ContractTable::of).orElse(Lists.immutable.empty()));
    }

    boolean assumes() {
        return restsOn.notEmpty();
    }

    int findingCount() {
        return findings.size();
    }
}
