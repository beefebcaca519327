package org.z80check.reports;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.StringReader;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathFactory;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;
import org.z80check.emulator.text.InputException;
import org.z80check.emulator.text.Location;

class CiReportsTest {
    private static final ImmutableList<InputException> ERRORS =
            Lists.immutable.of(new InputException(new Location("a b.asm", 3, 1), "unknown {name}"));

    private static String at(JsonElement root, String path) {
        JsonElement element = root;
        for (String step : path.split("/", -1)) {
            element = element.isJsonArray()
                    ? element.getAsJsonArray().get(Integer.parseInt(step))
                    : element.getAsJsonObject().get(step);
        }
        return element.getAsString();
    }

    @Test
    void junitCountsFailuresErrorsAndSkips() throws Exception {
        String text =
                JUnitReport.render(Lists.immutable.of(Samples.awkward(), Samples.passed(), Samples.unknown()), ERRORS);
        Document xml = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(text)));
        XPath path = XPathFactory.newDefaultInstance().newXPath();
        assertThat(path.evaluate("concat(/*/@tests, /*/@failures, /*/@errors, sum(//@skipped))", xml))
                .isEqualTo("4111");
        assertThat(path.evaluate("concat(count(//testcase), count(//failure), count(//error), count(//skipped))", xml))
                .isEqualTo("4111");
        assertThat(path.evaluate("//testsuite[1]/@name", xml)).isEqualTo("<img src=x>&\"]]><U+001B>[2J<U+202E>.asm");
        assertThat(path.evaluate("//testcase[failure]/@line", xml)).isEqualTo("8");
        assertThat(path.evaluate("//failure", xml)).contains("p = (0, 0)");
    }

    @Test
    void sarifPointsAtTheLineAndItsRule() {
        JsonElement sarif = JsonParser.parseString(SarifReport.render(Lists.immutable.of(Samples.failed())));
        assertThat(at(sarif, "runs/0/tool/driver/rules/" + at(sarif, "runs/0/results/0/ruleIndex") + "/id"))
                .isEqualTo("wrong-result");
        assertThat(at(sarif, "runs/0/results/0/locations/0/physicalLocation/artifactLocation/uri"))
                .isEqualTo("boxes.asm");
        assertThat(at(sarif, "runs/0/results/0/locations/0/physicalLocation/region/startLine"))
                .isEqualTo("8");
        assertThat(at(sarif, "runs/0/invocations/0/executionSuccessful")).isEqualTo("true");
    }

    @Test
    void sarifSaysWhenNothingCouldBeChecked() {
        JsonElement sarif = JsonParser.parseString(SarifReport.render(Lists.immutable.of(Samples.unknown()), ERRORS));
        assertThat(at(sarif, "runs/0/invocations/0/executionSuccessful")).isEqualTo("false");
        assertThat(at(sarif, "runs/0/invocations/0/toolConfigurationNotifications/0/message/text"))
                .isEqualTo("a b.asm:3:1: unknown {{name}}");
        assertThat(at(sarif, "runs/0/invocations/0/toolExecutionNotifications/0/message/text"))
                .contains("ran out of time");
    }

    @Test
    void sarifPathsAreUrisFromTheWorkingFolder() {
        assertThat(SarifReport.uri("./src/my game#1+.asm")).isEqualTo("src/my%20game%231%2B.asm");
        assertThat(SarifReport.uri(Path.of("a.asm").toAbsolutePath().toString()))
                .isEqualTo("a.asm");
        assertThat(SarifReport.uri("../a.asm")).startsWith("file:///").endsWith("/a.asm");
    }

    @Test
    void lcovTellsABranchNotTakenFromOneNotReached() {
        assertThat(LcovReport.render(Lists.immutable.of(Samples.failed())).lines())
                .containsSubsequence(
                        "SF:boxes.asm",
                        "BRDA:8,0,0,1",
                        "BRDA:8,0,1,0",
                        "BRDA:15,0,0,-",
                        "BRF:4",
                        "BRH:1",
                        "DA:8,1",
                        "DA:9,0",
                        "LF:18",
                        "LH:9",
                        "end_of_record");
    }

    @Test
    void lcovJoinsRoutinesOfOneFileAndLeavesOutWhatWasNotMeasured() {
        assertThat(LcovReport.render(Lists.immutable.of(Samples.failed(), Samples.passed()))
                        .lines())
                .containsOnlyOnce("SF:boxes.asm")
                .contains("LH:18", "BRF:4", "BRH:3");
        assertThat(LcovReport.render(Lists.immutable.of(Samples.unknown()))).isEmpty();
    }
}
