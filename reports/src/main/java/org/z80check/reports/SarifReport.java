package org.z80check.reports;

import java.io.File;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.emulator.text.InputException;
import org.z80check.emulator.text.Location;
import org.z80check.reports.words.Inputs;
import org.z80check.reports.words.Printable;
import org.z80check.reports.words.Words;
import org.z80check.spec.binding.Kind;
import org.z80check.spec.binding.Spot;
import org.z80check.spec.result.Finding;
import org.z80check.spec.result.Result;
import org.z80check.spec.result.Verdict;

/** Findings in SARIF 2.1.0, which code-scanning services show on the lines of a pull request. */
public final class SarifReport {
    private static final String SCHEMA =
            "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

    private record Found(Result result, Finding finding) {}

    private SarifReport() {}

    public static String render(ListIterable<Result> results) {
        return render(results, Lists.immutable.empty());
    }

    public static String render(ListIterable<Result> results, ListIterable<InputException> errors) {
        return Json.document(json -> {
            json.put("$schema", SCHEMA);
            json.put("version", "2.1.0");
            json.arrayOfOne("runs", run -> {
                run.object("tool", tool -> tool.object("driver", SarifReport::driver));
                run.arrayOfOne("invocations", invocation -> invocation(invocation, results, errors));
                run.objects(
                        "results",
                        results.flatCollect(result -> result.findings().collect(finding -> new Found(result, finding))),
                        SarifReport::result);
            });
        });
    }

    private static void driver(Json json) {
        json.put("name", "z80check");
        json.objects("rules", List.of(Kind.values()), (rule, kind) -> {
            rule.put("id", kind.label());
            rule.object("shortDescription", text -> text.put("text", meaning(kind)));
            rule.object("defaultConfiguration", configuration -> configuration.put("level", "error"));
        });
    }

    private static String meaning(Kind kind) {
        return switch (kind) {
            case WRONG_RESULT -> "The routine gives a result that its contract does not expect.";
            case CLOBBERED_REGISTER -> "The routine changes a register or flag that it must preserve.";
            case CLOBBERED_MEMORY -> "The routine changes an input in memory, and does not put it back.";
            case STRAY_WRITE -> "The routine writes memory that its contract does not give it.";
            case BAD_RETURN -> "The routine returns with the wrong SP, or runs into memory that holds no program.";
            case TIMEOUT -> "The routine halts, or does not return within the cycle budget.";
            case ILLEGAL_INSTRUCTION -> "The routine runs an opcode that the CPU does not define.";
            case STRAY_IO -> "The routine uses a port that its contract does not name.";
            case OVER_BUDGET -> "The routine passes a stated limit on cycles, stack or size.";
        };
    }

    /** An empty list of results means a clean run only if nothing is said here. */
    private static void invocation(Json json, ListIterable<Result> results, ListIterable<InputException> errors) {
        json.put("executionSuccessful", errors.isEmpty());
        json.objects("toolConfigurationNotifications", errors, (notice, error) -> {
            notice.put("level", "error");
            message(notice, Words.error(error));
            notice.arrayOfOne("locations", location -> physical(location, error.location()));
        });
        json.objects(
                "toolExecutionNotifications",
                results.select(result -> result.verdict() == Verdict.UNKNOWN),
                (notice, result) -> {
                    notice.put("level", "warning");
                    message(notice, Lists.immutable.of(Words.headline(result) + ".", Words.grounds(result)));
                });
    }

    private static void result(Json json, Found found) {
        Result result = found.result();
        Finding finding = found.finding();
        Spot spot = finding.culprit().spot();
        json.put("ruleId", finding.check().kind().label());
        json.put("ruleIndex", finding.check().kind().ordinal());
        json.put("level", "error");
        MutableList<String> lines = Lists.mutable.of(result.name() + " breaks contract "
                + result.binding().contract().name() + " with " + Words.title(finding) + ": " + finding.summary()
                + ".");
        lines.add("Inputs: "
                + Inputs.phrases(result.binding(), finding.witness().inputs()).makeString(", "));
        String layout = Words.layout(result, finding);
        lines.add(layout.isEmpty() ? "" : "Layout: " + layout);
        lines.add(finding.dependsOn().isEmpty() ? "" : Words.garbage(finding));
        lines.add(FindingText.culprit(new Style(false), finding.culprit()));
        message(json, lines.withAll(Words.advice(result, finding)));
        json.arrayOfOne("locations", location -> {
            physical(
                    location,
                    spot.location()
                            .orElse(Location.of(result.binding().program().name())));
            location.arrayOfOne("logicalLocations", logical -> logical.put("name", spot.label()));
        });
        json.object(
                "partialFingerprints",
                prints -> prints.put(
                        "z80checkFinding/v1",
                        String.join(
                                "|",
                                result.name(),
                                result.binding().contract().name(),
                                finding.check().kind().label(),
                                finding.check().subject(),
                                finding.boundaries().makeString(","))));
    }

    /** SARIF takes braces for placeholders, and square brackets for links. */
    private static void message(Json json, ListIterable<String> lines) {
        String text = lines.reject(String::isEmpty)
                .collect(Printable::of)
                .makeString("\n")
                .replace("{", "{{")
                .replace("}", "}}")
                .replace("](", "] (");
        json.object("message", message -> message.put("text", text));
    }

    private static void physical(Json json, Location location) {
        json.object("physicalLocation", physical -> {
            physical.object("artifactLocation", artifact -> artifact.put("uri", uri(location.file())));
            if (location.line() > 0) {
                physical.object("region", region -> region.put("startLine", location.line()));
            }
        });
    }

    /** Services match files by their path from the checkout, which is taken to be the working folder. */
    static String uri(String file) {
        try {
            Path here = Path.of("").toAbsolutePath();
            Path path = here.resolve(file).normalize();
            return path.startsWith(here)
                    ? encoded(here.relativize(path).toString().replace(File.separatorChar, '/'))
                    : path.toUri().toASCIIString();
        } catch (InvalidPathException e) {
            return encoded(file);
        }
    }

    private static String encoded(String path) {
        return URLEncoder.encode(path, StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("%2F", "/");
    }
}
