package org.z80check.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TraceCommandTest {
    private static final String DRAFT = Path.of(
                    System.getProperty("z80check.root"), "examples", "collision", "first-draft.asm")
            .toString();

    private final StringWriter output = new StringWriter();

    @TempDir
    Path folder;

    private int run(String... args) {
        output.getBuffer().setLength(0);
        return Main.run(new Console(new PrintWriter(output), new PrintWriter(output), false, false), args);
    }

    private String file(String name) {
        return folder.resolve(name).toString();
    }

    @Test
    void theCommandThatAFindingGivesShowsThatFinding() {
        assertThat(run("check", DRAFT, "--engine", "boundary", "--set", "hitboxes=3", "--corpus", file("a b=c")))
                .isEqualTo(1);
        List<MatchResult> findings = Pattern.compile("(?ms)^\\d\\. (.*?)$.*?Step through it: z80check (.*?)$")
                .matcher(output.toString())
                .results()
                .toList();
        assertThat(findings).hasSize(3);
        for (MatchResult finding : findings) {
            String[] words = Pattern.compile("'([^']*)'|\\S+")
                    .matcher(finding.group(2))
                    .results()
                    .map(word -> word.group(1) == null ? word.group() : word.group(1))
                    .toArray(String[]::new);
            assertThat(run(words)).isEqualTo(1);
            assertThat(output.toString()).contains(finding.group(1), "<-- wrong result");
        }
    }

    @Test
    void aTypedCaseIsJudgedByTheContractAsSet() {
        assertThat(run("trace", DRAFT, "p1.x=8")).isEqualTo(1);
        assertThat(run("trace", DRAFT, "p1.x=8", "--set", "edges=exclusive", "d=9"))
                .isZero();
        assertThat(output.toString()).contains("D=9", "reads p1.x = 8", "This case keeps the contract.");
    }

    @ParameterizedTest
    @CsvSource({
        "p1.x=256, outside 0..255",
        "p3.x=1, no input",
        "missing.json, no such file",
        "--require=p1.x>0, rules it out"
    })
    void aCaseThatDoesNotFitIsUnusableInput(String word, String cause) {
        assertThat(run("trace", DRAFT, word)).isEqualTo(2);
        assertThat(output.toString()).contains(cause);
    }

    @Test
    void eachReportFlagWritesItsOwnFormat() {
        run(
                "check",
                DRAFT,
                "--engine",
                "boundary",
                "--corpus",
                file("cases"),
                "--junit",
                file("junit"),
                "--sarif",
                file("sarif"),
                "--lcov",
                file("lcov"),
                "--html",
                file("html"));
        assertThat(folder.resolve("junit")).content().contains("<testsuites");
        assertThat(folder.resolve("sarif")).content().contains("\"ruleId\"");
        assertThat(folder.resolve("lcov")).content().contains("end_of_record");
        assertThat(folder.resolve("html")).content(StandardCharsets.UTF_8).startsWith("<!DOCTYPE html>");
    }
}
