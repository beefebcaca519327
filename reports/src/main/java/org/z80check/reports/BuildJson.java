package org.z80check.reports;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.analysis.result.BuildDiff;
import org.z80check.analysis.result.Caveat;
import org.z80check.analysis.result.CycleRange;
import org.z80check.analysis.result.Difference;
import org.z80check.analysis.result.RoutineChange;
import org.z80check.analysis.result.Survey;
import org.z80check.analysis.result.SurveyEntry;
import org.z80check.base.InputException;
import org.z80check.base.Json;
import org.z80check.emulator.program.Program;
import org.z80check.reports.outline.BuildAccount;
import org.z80check.reports.outline.DiffAccount;
import org.z80check.reports.outline.SurveyAccount;
import org.z80check.reports.words.BuildWords;

/** A survey or a diff as JSON. Its keys are public: add to them, and never rename one. */
final class BuildJson {
    private static final int FORMAT = 1;

    private BuildJson() {}

    static String render(String command, InputException error) {
        return document(command, json -> {
            json.strings("routines", List.of());
            json.objects("errors", List.of(error), JsonReport::error);
        });
    }

    static String render(BuildAccount account) {
        return account instanceof SurveyAccount survey
                ? document("survey", json -> survey(json, survey))
                : document("diff", json -> diff(json, (DiffAccount) account));
    }

    /** The command comes second, since a baseline also starts with a format and routines, and is no report. */
    private static String document(String command, Consumer<Json> members) {
        return Json.document(json -> {
            json.put("format", FORMAT);
            json.put("command", command);
            members.accept(json);
        });
    }

    private static void survey(Json json, SurveyAccount account) {
        Survey survey = account.survey();
        json.put("file", account.name());
        json.put("cpu", survey.program().cpu().label());
        account.limit().ifPresent(limit -> {
            json.put("limit", limit);
            json.put("verdict", account.verdict().label());
        });
        json.objects("routines", survey.routines(), (each, entry) -> {
            entry(each, entry, survey.program());
            account.limit()
                    .ifPresent(limit -> each.put("fits", entry.fits(limit).label()));
        });
        remarks(json, account, survey.restsOn(), survey.notes());
    }

    private static void entry(Json json, SurveyEntry entry, Program program) {
        json.put("name", entry.name());
        JsonReport.line(json, entry.line());
        json.put("bytes", entry.bytes());
        json.strings("reads", entry.reads());
        json.strings("changes", entry.changes());
        json.strings("calls", entry.calls());
        entry.stack().ifPresent(bytes -> json.put("stack", bytes));
        json.put("complete", entry.complete());
        if (!entry.complete()) {
            json.put("reason", BuildWords.reason(entry));
        }
        entry.cycles().ifPresent(range -> {
            json.object("cycles", each -> range(each, range, 1));
            if (BuildWords.hasMachineCycles(program)) {
                json.object("mCycles", each -> range(each, range, BuildWords.MACHINE_CYCLE));
            }
        });
        json.objects("hazards", entry.hazards(), (each, hazard) -> {
            each.put("kind", hazard.kind().label());
            each.put("summary", hazard.summary());
            JsonReport.line(each, hazard.line());
            JsonReport.values(each, "inputs", hazard.input().values());
        });
        json.objects("gaps", entry.gaps(), BuildJson::caveat);
        json.objects("suspicions", entry.suspicions(), BuildJson::caveat);
        json.objects("needs", entry.needs(), BuildJson::caveat);
        json.strings("header", entry.header());
    }

    private static void caveat(Json json, Caveat caveat) {
        json.put("reason", caveat.reason());
        JsonReport.line(json, caveat.line());
    }

    static void range(Json json, CycleRange range, int unit) {
        json.put("min", range.min() / unit);
        range.max().ifPresent(max -> json.put("max", max / unit));
        json.put("exact", range.exact());
    }

    private static void diff(Json json, DiffAccount account) {
        BuildDiff diff = account.diff();
        json.put("old", diff.before().name());
        json.put("new", diff.after().name());
        json.put("cpu", diff.after().cpu().label());
        json.put("verdict", diff.verdict().label());
        json.objects("routines", diff.routines(), (each, change) -> change(each, change, diff.after()));
        json.strings("changedData", diff.changedData());
        remarks(json, account, diff.restsOn(), account.notes());
    }

    private static void change(Json json, RoutineChange change, Program program) {
        json.put("name", change.name());
        json.put("status", change.status().label());
        json.object(
                "lines",
                lines -> editions(
                        change, (side, edition) -> lines.object(side, each -> JsonReport.line(each, edition.line()))));
        json.object("bytes", bytes -> editions(change, (side, edition) -> bytes.put(side, edition.bytes())));
        json.object("cycles", cycles -> ranges(cycles, change, 1));
        if (BuildWords.hasMachineCycles(program)) {
            json.object("mCycles", cycles -> ranges(cycles, change, BuildWords.MACHINE_CYCLE));
        }
        json.put("grounds", change.grounds());
        json.strings("restsOn", change.restsOn());
        json.put("cases", change.cases());
        json.objects("differences", change.differences(), BuildJson::difference);
    }

    private static void ranges(Json json, RoutineChange change, int unit) {
        editions(
                change,
                (side, edition) ->
                        edition.cycles().ifPresent(range -> json.object(side, each -> range(each, range, unit))));
    }

    private static void editions(RoutineChange change, BiConsumer<String, RoutineChange.Edition> member) {
        change.before().ifPresent(edition -> member.accept("old", edition));
        change.after().ifPresent(edition -> member.accept("new", edition));
    }

    private static void difference(Json json, Difference difference) {
        json.put("subject", difference.subject());
        json.put("summary", difference.summary());
        JsonReport.values(json, "inputs", difference.input().values());
        json.put("old", difference.before().value());
        json.put("new", difference.after().value());
        json.object("lines", lines -> {
            lines.object(
                    "old", each -> JsonReport.line(each, difference.before().line()));
            lines.object("new", each -> JsonReport.line(each, difference.after().line()));
        });
        difference
                .reader()
                .ifPresent(reader -> json.object("reader", each -> {
                    each.put("routine", reader.routine());
                    JsonReport.line(each, reader.line());
                }));
    }

    private static void remarks(
            Json json, BuildAccount account, ImmutableList<String> restsOn, ImmutableList<String> notes) {
        json.strings("restsOn", restsOn);
        json.strings("notes", notes.newWithAll(account.warnings()));
        json.strings("warnings", account.warnings());
        json.put("stopped", account.stopped());
    }
}
