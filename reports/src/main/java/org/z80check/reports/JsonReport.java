package org.z80check.reports;

import java.util.Locale;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.z80check.base.InputException;
import org.z80check.base.Json;
import org.z80check.base.Location;
import org.z80check.kernel.problem.ListingLine;
import org.z80check.kernel.problem.NamedValue;
import org.z80check.kernel.result.Costs;
import org.z80check.kernel.result.Finding;
import org.z80check.kernel.trace.Trace;
import org.z80check.reports.words.Reached;
import org.z80check.reports.words.Steps;
import org.z80check.reports.words.Words;
import org.z80check.spec.result.Comparison;
import org.z80check.spec.result.Result;

/** Results for other programs. Keys may be added, and none may change: docs/reports.md lists them. */
public final class JsonReport {
    private static final int FORMAT = 1;
    private static final int MOST_STEPS = 200;

    private JsonReport() {}

    public static String render(ListIterable<Result> results) {
        return render(results, Lists.immutable.empty());
    }

    public static String render(ListIterable<Result> results, ListIterable<InputException> errors) {
        return Json.document(json -> members(json, results, errors));
    }

    /** The same, with how each later variant agrees with the first. */
    public static String render(Comparison comparison) {
        return Json.document(json -> {
            members(json, comparison.results(), Lists.immutable.empty());
            json.objects("comparisons", comparison.agreements(), (each, agreement) -> {
                each.put("reference", comparison.results().get(0).name());
                each.put("routine", agreement.name());
                each.put("verdict", agreement.verdict().label());
                each.put("grounds", agreement.grounds());
                each.strings("compared", agreement.compared());
                each.strings("restsOn", agreement.restsOn());
                each.objects(
                        "differences",
                        agreement.differences(),
                        (one, finding) -> finding(one, agreement.evidence().orElseThrow(), finding));
            });
        });
    }

    private static void members(Json json, ListIterable<Result> results, ListIterable<InputException> errors) {
        json.put("format", FORMAT);
        json.objects("results", results, JsonReport::result);
        if (errors.notEmpty()) {
            json.objects("errors", errors, JsonReport::error);
        }
    }

    static void error(Json json, InputException error) {
        location(json, error.location());
        if (error.location().column() > 0) {
            json.put("column", error.location().column());
        }
        json.put("problem", error.problem());
        json.put("advice", error.advice());
    }

    private static void result(Json json, Result result) {
        json.put("routine", result.name());
        json.put("file", result.problem().program().name());
        json.put("contract", result.problem().name());
        json.put("cpu", result.problem().program().cpu().label());
        json.put("verdict", result.verdict().label());
        json.put("seed", result.seed());
        json.put("cases", result.cases());
        json.put("bytes", result.coverage().bytes());
        result.costs().ifPresent(costs -> {
            json.put("stack", costs.stack());
            json.object("cycles", cycles -> cycles(cycles, result, costs));
        });
        if (result.coverageMeasured()) {
            Reached reached = Reached.of(result.coverage());
            json.object("coverage", coverage -> {
                coverage.put("instructions", reached.allInstructions());
                coverage.put("instructionsReached", reached.instructions());
                coverage.put("branches", reached.allBranches());
                coverage.put("branchesReached", reached.branches());
            });
        }
        json.put("grounds", result.grounds());
        json.put("reused", result.reused());
        json.strings("restsOn", result.restsOn());
        json.strings("notes", result.remarks().all());
        json.strings("warnings", result.remarks().warnings());
        json.objects("findings", result.findings(), (each, finding) -> finding(each, result, finding));
    }

    private static void cycles(Json json, Result result, Costs costs) {
        json.put("min", costs.best().cycles());
        json.put("max", costs.worst().cycles());
        json.put("exact", costs.exact());
        costs.meanCycles().ifPresent(mean -> json.put("mean", Math.round(mean)));
        values(json, "minInputs", result.problem().named(costs.best().witness()));
        values(json, "maxInputs", result.problem().named(costs.worst().witness()));
    }

    private static void finding(Json json, Result result, Finding finding) {
        json.put("kind", finding.rule().kind().label());
        json.put("subject", finding.rule().subject());
        json.strings("boundaries", finding.boundaries());
        json.put("summary", finding.summary());
        line(json, finding.culprit().line());
        json.put("remark", finding.culprit().remark());
        json.strings("hints", Words.advice(result, finding));
        String layout = Words.layout(result, finding);
        if (!layout.isEmpty()) {
            json.put("layout", layout);
        }
        finding.stored().ifPresent(file -> json.put("stored", file.toString()));
        json.strings("dependsOn", finding.dependsOn().collect(NamedValue::name));
        values(json, "garbage", finding.dependsOn());
        values(json, "inputs", finding.inputs());
        values(json, "expected", finding.account().values().expected());
        values(json, "actual", finding.account().values().actual());
        json.objects("figures", finding.figures(), (each, figure) -> {
            each.put("shape", figure.shape().name().toLowerCase(Locale.ROOT));
            each.put("label", figure.label());
            each.numbers("numbers", figure.numbers());
        });
        json.objects(
                "trace",
                Steps.of(result, finding, MOST_STEPS).map(Trace::entries).orElse(Lists.immutable.empty()),
                (each, entry) -> entry(each, entry, finding));
    }

    private static void entry(Json json, Trace.Entry entry, Finding finding) {
        json.put("step", entry.index() + 1);
        json.put("cycles", entry.cycles());
        json.put("changes", Steps.changes(entry));
        if (entry instanceof Trace.Step step) {
            line(json, step.line());
            json.put("effects", Steps.effects(step));
            if (step.index() == finding.culprit().step()) {
                json.put("offending", true);
            }
        } else if (entry instanceof Trace.Fold fold) {
            json.put("folded", fold.steps());
        }
    }

    static void line(Json json, ListingLine line) {
        line.location().ifPresent(location -> location(json, location));
        json.put("address", line.address());
        if (line.bank() != 0) {
            json.put("bank", line.bank());
        }
        json.put("label", line.label());
        json.put("instruction", line.text());
    }

    private static void location(Json json, Location location) {
        json.put("file", location.file());
        if (location.line() > 0) {
            json.put("line", location.line());
        }
    }

    static void values(Json json, String key, ListIterable<NamedValue> values) {
        json.object(
                key,
                members -> values.distinctBy(NamedValue::name).each(each -> members.put(each.name(), each.value())));
    }
}
