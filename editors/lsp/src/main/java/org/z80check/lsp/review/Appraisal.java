package org.z80check.lsp.review;

import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.z80check.base.Location;
import org.z80check.kernel.problem.Culprit;
import org.z80check.kernel.result.Costs;
import org.z80check.kernel.result.Finding;
import org.z80check.kernel.result.Verdict;
import org.z80check.reports.words.Words;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.result.Result;

/**
 * What a check has come to, in words. Only a {@code failure} keeps its machines, for traces and pictures.
 *
 * @param cycles such as {@code 406 to 537 T-states (exact)}, or ""
 * @param isExact whether those hold for every input
 * @param statesResult whether the contract says what the routine is to compute
 * @param account whole lines
 * @param reach the lines of the instructions that the routine can reach
 */
public record Appraisal(
        Verdict verdict,
        String cycles,
        boolean isExact,
        boolean statesResult,
        ImmutableList<String> account,
        ImmutableList<Mark> marks,
        ImmutableList<Location> reach,
        Optional<Result> failure) {

    /** What has no line of its own is marked at the routine's {@code home}. */
    static Appraisal of(Result result, Location home) {
        String doubt = Words.join(". ", Words.headline(result), Words.grounds(result));
        ImmutableList<Mark> warnings = result.remarks()
                .warnings()
                .newWithAll(result.verdict() == Verdict.UNKNOWN ? List.of(doubt) : List.of())
                .collect(sentence -> new Mark(home, DiagnosticSeverity.Warning, "", sentence));
        return new Appraisal(
                result.verdict(),
                result.costs().map(Words::time).orElse(""),
                result.costs().filter(Costs::exact).isPresent(),
                result.contract().filter(Contract::statesResult).isPresent(),
                account(result),
                result.findings()
                        .collect(finding -> mark(result, finding, home))
                        .newWithAll(warnings),
                result.coverage()
                        .instructions()
                        .flatCollect(each -> each.line().location().stream().toList()),
                Optional.of(result).filter(unused -> result.findings().notEmpty()));
    }

    private static ImmutableList<String> account(Result result) {
        MutableList<String> lines = Lists.mutable.of(result.verdict().name() + ": " + Words.headline(result));
        result.findings().each(finding -> lines.add("- " + Words.title(finding) + ": " + finding.summary()));
        lines.with(Words.measures(result)).with(Words.ownGrounds(result));
        lines.add(result.restsOn().isEmpty() ? "" : "The verdict rests on:");
        return lines.withAll(result.restsOn().collect(phrase -> "- " + phrase))
                .withAll(result.remarks().all())
                .reject(String::isEmpty)
                .toImmutable();
    }

    private static Mark mark(Result result, Finding finding, Location home) {
        Culprit culprit = finding.culprit();
        Optional<Location> line = culprit.line().location();
        String instruction = line.isPresent() && culprit.remark().isEmpty()
                ? ""
                : Words.join(
                        ": ",
                        line.isPresent() ? "" : "at " + culprit.line().label(),
                        culprit.line().text(),
                        culprit.remark());
        return new Mark(
                line.orElse(home),
                DiagnosticSeverity.Error,
                finding.rule().kind().label(),
                Words.join(
                        "\n",
                        result.problem().name() + ": " + Words.title(finding) + ": " + Words.withInput(result, finding),
                        instruction,
                        Words.advice(result, finding).makeString("\n")));
    }
}
