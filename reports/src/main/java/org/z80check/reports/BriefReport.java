package org.z80check.reports;

import java.util.stream.Collectors;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.base.Printable;
import org.z80check.kernel.problem.ListingLine;
import org.z80check.kernel.result.Finding;
import org.z80check.kernel.result.Verdict;
import org.z80check.reports.outline.BuildAccount;
import org.z80check.reports.outline.RoutineOutcome;
import org.z80check.reports.words.Words;
import org.z80check.spec.result.Comparison;
import org.z80check.spec.result.Result;

/** Lines such as a compiler prints, for an editor's list of errors. {@code warnings} tell of what was left open. */
public record BriefReport(ImmutableList<String> findings, ImmutableList<String> warnings) {
    private static final String ERROR = "error";

    public static BriefReport of(Result result) {
        ImmutableList<String> doubts = result.verdict() == Verdict.UNKNOWN
                ? Lists.immutable.of(Words.join(". ", Words.headline(result), Words.grounds(result)))
                : Lists.immutable.empty();
        return new BriefReport(
                result.findings().collect(finding -> line(result, finding)),
                warnings(
                        result.problem().program().name(),
                        result.remarks().warnings().newWithAll(doubts)));
    }

    /** The variants' own findings, and how they differ from the first. */
    public static BriefReport of(Comparison comparison) {
        MutableList<BriefReport> parts = comparison.results().toList().collect(BriefReport::of);
        comparison
                .agreements()
                .forEachWithIndex((agreement, i) -> parts.add(new BriefReport(
                        agreement
                                .differences()
                                .collect(each -> line(agreement.evidence().orElseThrow(), each)),
                        agreement.verdict() == Verdict.UNKNOWN
                                ? warnings(
                                        comparison
                                                .results()
                                                .get(i + 1)
                                                .problem()
                                                .program()
                                                .name(),
                                        Lists.immutable.of(
                                                agreement.name() + " may or may not agree: " + agreement.grounds()))
                                : Lists.immutable.empty())));
        return new BriefReport(
                parts.flatCollect(BriefReport::findings).distinct().toImmutable(),
                parts.flatCollect(BriefReport::warnings).distinct().toImmutable());
    }

    public static BriefReport of(BuildAccount account) {
        return new BriefReport(
                account.outcomes()
                        .flatCollect(RoutineOutcome::alerts)
                        .collect(alert -> line(
                                account.name(),
                                alert.lines().get(0).line(),
                                alert.headline() + (alert.input().isEmpty() ? "" : "; with " + alert.input()),
                                alert.kind().label())),
                warnings(account.name(), BuildCi.cautions(account)));
    }

    public static String line(InputException error) {
        String advice = error.advice().lines().map(String::strip).collect(Collectors.joining(" "));
        return line(error.location(), ERROR, Words.join(". ", error.problem(), advice));
    }

    private static String line(Result result, Finding finding) {

        return line(
                result.problem().program().name(),
                finding.culprit().line(),
                result.problem().name() + Words.where(finding) + ": " + Words.withInput(result, finding),
                finding.rule().kind().label());
    }

    /** An instruction with no source line is known by its image and its label. */
    private static String line(String program, ListingLine at, String text, String kind) {
        return line(
                at.location().orElse(Location.of(program)),
                ERROR,
                (at.location().isPresent() ? "" : "at " + at.label() + ": ") + text + " [" + kind + "]");
    }

    private static ImmutableList<String> warnings(String program, ImmutableList<String> sentences) {
        return sentences.collect(sentence -> line(Location.of(program), "warning", sentence));
    }

    /** Editors need both numbers, and count from 1. */
    private static String line(Location at, String severity, String text) {
        return Printable.of(at.file() + ":" + Math.max(1, at.line()) + ":" + Math.max(1, at.column()) + ": " + severity
                + ": " + text);
    }
}
