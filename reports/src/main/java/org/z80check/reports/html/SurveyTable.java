package org.z80check.reports.html;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;
import org.z80check.analysis.result.Survey;
import org.z80check.analysis.result.SurveyEntry;
import org.z80check.reports.outline.Part;
import org.z80check.reports.words.BuildWords;

/** What survey.html reads: a row for each routine, which also holds its details and its edges in the call graph. */
record SurveyTable(ImmutableList<SurveyRow> routines, boolean hasMachineCycles, String legend) {
    /** The rows past these start hidden, since laying out thousands takes seconds. The script has the same number. */
    private static final int FIRST_ROWS = 200;

    private static final int LIST_WIDTH = 26;

    /** {@code worst} and {@code depth} sort it, with what has no bound last. {@code callees} are numbers of rows. */
    record SurveyRow(
            SurveyEntry entry,
            int index,
            boolean hidden,
            String cycles,
            String machineCycles,
            long worst,
            String stack,
            int depth,
            String reads,
            String changes,
            String callees,
            ImmutableList<Part.Points> details) {}

    static SurveyTable of(Survey survey) {
        MutableObjectIntMap<String> rows = ObjectIntMaps.mutable.empty();
        survey.routines().forEachWithIndex((entry, i) -> rows.getIfAbsentPut(entry.name(), i));
        return new SurveyTable(
                survey.routines()
                        .collectWithIndex((entry, i) -> new SurveyRow(
                                entry,
                                i,
                                i >= FIRST_ROWS,
                                BuildWords.cycles(entry.cycles()),
                                BuildWords.machineCycles(survey.program(), entry.cycles()),
                                BuildWords.worst(entry.cycles()).orElse(Long.MAX_VALUE),
                                BuildWords.stack(entry),
                                entry.stack().orElse(Integer.MAX_VALUE),
                                BuildWords.brief(entry.reads(), LIST_WIDTH),
                                BuildWords.brief(entry.changes(), LIST_WIDTH),
                                entry.calls()
                                        .select(rows::containsKey)
                                        .collectInt(rows::get)
                                        .makeString(" "),
                                details(entry, entry.calls().reject(rows::containsKey)))),
                BuildWords.hasMachineCycles(survey.program()),
                BuildWords.legend(survey.routines().collect(SurveyEntry::cycles)));
    }

    private static ImmutableList<Part.Points> details(SurveyEntry entry, ImmutableList<String> otherCalls) {
        return Lists.immutable
                .of(
                        new Part.Points(
                                "Hazards",
                                entry.hazards()
                                        .collect(each -> each.kind().label() + " at "
                                                + each.line().cite() + ": " + each.summary())),
                        new Part.Points(BuildWords.GAPS, entry.gaps().collect(BuildWords::caveat)),
                        new Part.Points(
                                BuildWords.SUSPICIONS, entry.suspicions().collect(BuildWords::caveat)),
                        new Part.Points(BuildWords.NEEDS, entry.needs().collect(BuildWords::caveat)),
                        new Part.Points("Reads", Lists.immutable.of(BuildWords.all(entry.reads()))),
                        new Part.Points("Changes", Lists.immutable.of(BuildWords.all(entry.changes()))),
                        new Part.Points("Calls that are not in the table", otherCalls))
                .select(points -> points.items().notEmpty());
    }
}
