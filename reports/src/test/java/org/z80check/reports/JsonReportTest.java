package org.z80check.reports;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.junit.jupiter.api.Test;
import org.z80check.base.Location;

class JsonReportTest {
    private static JsonObject first(JsonElement parent, String key) {
        return parent.getAsJsonObject().getAsJsonArray(key).get(0).getAsJsonObject();
    }

    private static void assertHas(JsonObject object, String members) {
        assertThat(object.asMap())
                .containsAllEntriesOf(
                        JsonParser.parseString(members).getAsJsonObject().asMap());
    }

    @Test
    void hasTheDocumentedKeys() {
        JsonObject report = JsonParser.parseString(JsonReport.render(Lists.immutable.of(Samples.failed())))
                .getAsJsonObject();
        assertThat(report.keySet()).containsExactly("format", "results");
        JsonObject result = first(report, "results");
        assertHas(result, """
                {"routine": "boxes.asm", "contract": "boxes", "cpu": "z80", "verdict": "failed", "seed": 1, "cases": 1, "bytes": 33,
                 "stack": 0, "restsOn": ["a promise"],
                 "coverage": {"instructions": 18, "instructionsReached": 9, "branches": 4, "branchesReached": 1}}""");
        assertHas(result.getAsJsonObject("cycles"), """
                {"min": 74, "max": 74, "exact": false, "maxInputs": {"p.x": 0, "p.y": 0, "q.x": 8, "q.y": 0}}""");
        JsonObject finding = first(result, "findings");
        assertHas(finding, """
                {"kind": "wrong-result", "subject": "hit", "boundaries": ["touching"], "file": "boxes.asm", "line": 8, "dependsOn": [],
                 "inputs": {"p.x": 0, "p.y": 0, "q.x": 8, "q.y": 0}, "expected": {"hit": 1}, "actual": {"hit": 0},
                 "figures": [{"shape": "box", "label": "p", "numbers": [0, 0, 8, 8]},
                             {"shape": "box", "label": "q", "numbers": [8, 0, 8, 8]}]}""");
        assertHas(finding.getAsJsonArray("trace").get(6).getAsJsonObject(), """
                {"step": 7, "cycles": 60, "line": 8, "instruction": "jr nc,miss", "effects": "taken", "offending": true}""");
    }

    @Test
    void aVeryLongCaseHasAnEmptyTrace() {
        // Eight rounds of 65,536 passes of 26 T-states.
        String source =
                "go:\n ld b,8\nround:\n ld de,0\npass:\n dec de\n ld a,d\n or e\n jr nz,pass\n djnz round\n ret\n";
        String contract =
                "contract slow\nentry go\nbudget 20000000\noutput y: u8 in a\nclobbers f, b, de\nexpect y = 1\n";
        String json = JsonReport.render(
                Lists.immutable.of(Samples.result(Samples.bind("slow.asm", source, contract), Samples.given())));

        assertHas(
                first(first(JsonParser.parseString(json), "results"), "findings"), "{'actual': {'y': 0}, 'trace': []}");
    }

    @Test
    void theManualNamesEveryKey() throws IOException {
        String manual = Files.readString(Path.of(System.getProperty("z80check.root"), "docs", "reports.md"));
        String json = JsonReport.render(
                Lists.immutable.of(Samples.awkward()), Lists.immutable.of(new Location("a", 1, 1).error("b")));
        assertThat(Pattern.compile("(?m)^ *\"(\\w+)\":")
                        .matcher(json)
                        .results()
                        .map(match -> match.group(1))
                        .filter(key -> !key.equals("hit")))
                .hasSizeGreaterThan(40)
                .allSatisfy(key -> assertThat(manual).contains("`" + key + "`"));
    }

    @Test
    void keepsNamesAsTheyAreAndLeavesOutWhatIsNotKnown() {
        JsonElement report = JsonParser.parseString(JsonReport.render(
                Lists.immutable.of(Samples.awkward()),
                Lists.immutable.of(Location.of("a.asm").error("it is empty", "Fill it."))));
        assertThat(first(report, "results").get("routine").getAsString()).isEqualTo(Samples.AWKWARD + ".asm");
        assertThat(first(report, "errors"))
                .isEqualTo(JsonParser.parseString("{'file': 'a.asm', 'problem': 'it is empty', 'advice': 'Fill it.'}"));
    }
}
