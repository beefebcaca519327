package org.z80check.eclipse.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DiffTest {
    private static Outcome diff(String verdict, boolean stopped, String... statuses) {
        String routines =
                Stream.of(statuses).map(status -> """
                {"name": "Move", "status": "%s", "grounds": "too many paths", "differences": [],
                 "lines": {"old": {"file": "HEAD:a.asm", "line": 3}, "new": {"file": "a.asm", "line": 5}}}""".formatted(status)).collect(Collectors.joining(","));
        return Report.parse("""
                {"command": "diff", "new": "a.asm", "verdict": "%s", "stopped": %s, "changedData": [], "warnings": [],
                 "routines": [%s]}""".formatted(verdict, stopped, routines))
                .orElseThrow()
                .results()
                .get(0);
    }

    @Test
    void onlyAProofLooksLikeOne() {
        Outcome diff = diff("unknown", false, "unchanged", "equivalent", "passed", "unknown");
        assertThat(diff.children())
                .map(row -> row.title() + " " + row.severity())
                .containsExactly(
                        "Move: unknown (not proved) WARNING",
                        "Move: passed (not proved) WARNING",
                        "Move: equivalent FINE");
        assertThat(diff.severity()).isEqualTo(Item.Severity.WARNING);
        assertThat(diff("passed", false, "passed").severity()).isEqualTo(Item.Severity.WARNING);
        assertThat(diff("proved", false, "equivalent").severity()).isEqualTo(Item.Severity.FINE);
    }

    @Test
    void noAnswerIsMarkedOnTheNewBuildsLine() {
        assertThat(diff("unknown", false, "passed", "unknown").problems())
                .map(problem -> problem.item().cite() + " " + problem.message())
                .containsExactly("a.asm:5 Move: unknown (not proved)\ntoo many paths");
    }

    @Test
    void aStoppedDiffDoesNotLookClean() {
        Outcome diff = diff("unknown", true, "unchanged");
        assertThat(diff.title()).isEqualTo("unknown (stopped): 1 unchanged");
        assertThat(diff.conclusive()).isFalse();
    }

    @Test
    void unusableInputGivesErrorsAndNoVerdict() {
        Report report = Report.parse("""
                {"command": "diff", "routines": [], "errors": [{"file": "--since", "problem": "no such revision"}]}""").orElseThrow();
        assertThat(report.results()).isEmpty();
        assertThat(report.errors()).map(InputError::title).containsExactly("no such revision");
    }
}
