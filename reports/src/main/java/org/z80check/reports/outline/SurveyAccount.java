package org.z80check.reports.outline;

import java.util.Optional;
import java.util.OptionalLong;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.analysis.result.HazardKind;
import org.z80check.analysis.result.Survey;
import org.z80check.analysis.result.SurveyEntry;
import org.z80check.kernel.result.Verdict;
import org.z80check.reports.outline.Parts.ColumnOf;
import org.z80check.reports.words.BuildWords;
import org.z80check.reports.words.Words;

/** A survey in words. {@code limit} is that of {@code --fits}, and {@code single} says that one routine was asked for. */
public record SurveyAccount(Survey survey, OptionalLong limit, boolean single) implements BuildAccount {
    private static final int LIST_WIDTH = 18;
    private static final int NAME_WIDTH = 32;

    @Override
    public String name() {
        return survey.program().name();
    }

    @Override
    public boolean stopped() {
        return survey.stopped();
    }

    @Override
    public Verdict verdict() {
        return Verdict.worst(
                survey.routines().collect(this::fits).newWith(stopped() ? Verdict.UNKNOWN : Verdict.PROVED));
    }

    @Override
    public ImmutableList<String> warnings() {
        return stopped() ? Lists.immutable.of(STOPPED) : Lists.immutable.empty();
    }

    @Override
    public ImmutableList<RoutineOutcome> outcomes() {
        return survey.routines()
                .collect(entry -> new RoutineOutcome(
                        entry.name(),
                        fits(entry) == Verdict.FAILED ? hazards(entry).newWith(tooLong(entry)) : hazards(entry),
                        fits(entry) == Verdict.UNKNOWN
                                ? doubt(entry)
                                : limit.isPresent() ? "" : BuildWords.reason(entry)));
    }

    @Override
    public ReportOutline outline(int most) {
        return outline(most, true);
    }

    /** For a page that has a table of its own. */
    public ReportOutline outlineWithoutTable() {
        return outline(Integer.MAX_VALUE, false);
    }

    private ReportOutline outline(int most, boolean tabled) {
        Parts parts = new Parts(most);
        warnings().each(parts::sentence);
        parts.alerts(survey.routines().flatCollect(SurveyAccount::hazards), "hazard");
        if (single) {
            survey.routines().each(entry -> everything(parts, entry));
        } else if (limit.isPresent()) {
            misfits(parts);
        } else if (tabled) {
            table(parts, most);
        }
        parts.points("The survey rests on", survey.restsOn());
        parts.points("Notes", survey.notes());
        return parts.outline(limit.isPresent() || stopped() ? Optional.of(verdict()) : Optional.empty(), title());
    }

    private String title() {
        ImmutableList<SurveyEntry> all = survey.routines();
        String counts =
                name() + " (" + survey.program().cpu().label() + "): " + Words.count(all.size(), "routine") + ", ";
        if (limit.isEmpty()) {
            return counts + Words.number(all.count(SurveyEntry::complete)) + " complete, "
                    + Words.count(all.sumOfInt(entry -> entry.hazards().size()), "hazard");
        }
        return counts + Words.number(having(Verdict.PROVED).size()) + " within "
                + Words.count(limit.getAsLong(), "T-state")
                + ", " + Words.number(having(Verdict.FAILED).size()) + " longer, "
                + Words.number(having(Verdict.UNKNOWN).size()) + " not known";
    }

    private void table(Parts parts, int most) {
        boolean cut = survey.routines().size() > most;
        ImmutableList<SurveyEntry> rows = cut ? slowestFirst(survey.routines()) : survey.routines();
        parts.table(
                cut ? "The routines with the longest known worst case" : "Routines",
                rows,
                costs().newWith(ColumnOf.number("bytes", entry -> Words.number(entry.bytes())))
                        .newWith(ColumnOf.number("stack", BuildWords::stack))
                        .newWith(ColumnOf.text("reads", entry -> BuildWords.brief(entry.reads(), LIST_WIDTH)))
                        .newWith(ColumnOf.text("changes", entry -> BuildWords.brief(entry.changes(), LIST_WIDTH))));
        legend(parts, rows.take(most));
    }

    private void misfits(Parts parts) {
        ImmutableList<SurveyEntry> longer = slowestFirst(having(Verdict.FAILED));
        parts.table("These do not fit", longer, costs());
        parts.table(
                "These may not fit",
                having(Verdict.UNKNOWN),
                costs().newWith(ColumnOf.text("why", SurveyAccount::doubt)));
        legend(parts, longer.newWithAll(having(Verdict.UNKNOWN)));
    }

    private ImmutableList<ColumnOf<SurveyEntry>> costs() {
        return Lists.immutable.of(
                ColumnOf.text(
                        "routine",
                        entry -> StringUtils.abbreviateMiddle(entry.name(), "...", NAME_WIDTH)
                                + (entry.complete() ? "" : " *")),
                ColumnOf.number("T-states", entry -> BuildWords.cycles(entry.cycles())),
                ColumnOf.number("M-cycles", entry -> BuildWords.machineCycles(survey.program(), entry.cycles())));
    }

    private static void legend(Parts parts, ImmutableList<SurveyEntry> rows) {
        parts.sentence(Words.join(
                " ",
                rows.allSatisfy(SurveyEntry::complete)
                        ? ""
                        : "* is incomplete, so it may do more: --entry LABEL says why.",
                BuildWords.legend(rows.collect(SurveyEntry::cycles))));
    }

    private void everything(Parts parts, SurveyEntry entry) {

        parts.points(
                entry.name()
                        + entry.line()
                                .location()
                                .map(unused -> ", at " + entry.line().cite())
                                .orElse(""),
                BuildWords.traits(survey.program(), entry));
        parts.sentence(BuildWords.legend(Lists.immutable.of(entry.cycles())));
        parts.sentence(fits(entry) == Verdict.UNKNOWN ? "It may not fit: " + doubt(entry) + "." : "");
        parts.points(BuildWords.GAPS, entry.gaps().collect(BuildWords::caveat));
        parts.points(BuildWords.SUSPICIONS, entry.suspicions().collect(BuildWords::caveat));
        parts.points(BuildWords.NEEDS, entry.needs().collect(BuildWords::caveat));
        if (hazards(entry).allSatisfy(alert -> alert.header().isEmpty())) {
            parts.header(entry.header());
        }
    }

    private Verdict fits(SurveyEntry entry) {
        return limit.isPresent() ? entry.fits(limit.getAsLong()) : Verdict.PROVED;
    }

    private ImmutableList<SurveyEntry> having(Verdict verdict) {
        return survey.routines().select(entry -> fits(entry) == verdict);
    }

    private static String doubt(SurveyEntry entry) {
        if (!entry.complete()) {
            return "it is incomplete";
        }
        return entry.cycles()
                .map(range -> range.max().isEmpty()
                        ? "it has no known bound"
                        : "its bound is longer, but no call was seen to be")
                .orElse("it never returns");
    }

    private static ImmutableList<SurveyEntry> slowestFirst(ImmutableList<SurveyEntry> entries) {
        return entries.toSortedListBy(entry -> -BuildWords.worst(entry.cycles()).orElse(-1))
                .toImmutable();
    }

    private static ImmutableList<Part.Alert> hazards(SurveyEntry entry) {
        return entry.hazards()
                .collect(hazard -> new Part.Alert(
                        entry.name(),
                        AlertKind.of(hazard.kind()),
                        hazard.line().label(),
                        hazard.summary(),
                        BuildWords.input(hazard.input()),
                        Lists.immutable.of(new Part.Cited("", hazard.line())),
                        hazard.kind() == HazardKind.STALE_HEADER ? entry.header() : Lists.immutable.empty()));
    }

    private Part.Alert tooLong(SurveyEntry entry) {
        return new Part.Alert(
                entry.name(),
                AlertKind.OVER_BUDGET,
                "",
                "it takes " + BuildWords.cycles(entry.cycles()) + " T-states, and the limit is "
                        + Words.number(limit.orElseThrow()),
                "",
                Lists.immutable.of(new Part.Cited("", entry.line())),
                Lists.immutable.empty());
    }
}
