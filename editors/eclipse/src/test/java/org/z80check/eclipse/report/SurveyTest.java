package org.z80check.eclipse.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SurveyTest {
    private static Outcome survey(boolean stopped, String keys) {
        return Report.parse("""
                {"command": "survey", "file": "game.gb", "cpu": "sm83", "warnings": [], "stopped": %s, "routines": [
                  {"name": "Draw", "bytes": 1, "reads": [], "changes": ["a", "flag.z", "flag.c"], %s}]}""".formatted(stopped, keys))
                .orElseThrow()
                .results()
                .get(0);
    }

    @Test
    void boundsDoNotLookExact() {
        assertThat(new Range(40, 40L, true).text()).isEqualTo("40 T-states");
        assertThat(new Range(40, 44L, false).text()).isEqualTo("40 to 44 T-states (bounds)");
        assertThat(new Range(40, null, false).text()).isEqualTo("40 or more T-states (unbounded)");
    }

    @Test
    void anIncompleteEntryIsNotSaidNeverToReturn() {
        Item routine =
                survey(false, "\"complete\": false, \"hazards\": []").children().get(0);
        assertThat(routine.title())
                .isEqualTo(
                        "Draw (incomplete): no return found; 1 byte; stack unknown; reads nothing; changes a, flags; may do more");
        assertThat(routine.severity()).isEqualTo(Item.Severity.WARNING);
    }

    @Test
    void aHazardInAnImageHasItsLabelAndItsInput() {
        Problem problem = survey(false, """
                "complete": true, "hazards": [
                  {"kind": "unbalanced-stack", "summary": "it leaves a word", "label": "Draw+4", "inputs": {"b": 2, "a": 1}}]""").problems().get(0);
        assertThat(problem.message()).isEqualTo("Draw: unbalanced stack: it leaves a word\nInput: b = 2, a = 1");
        assertThat(problem.item().cite()).isEqualTo("Draw+4");
    }

    @Test
    void aStoppedSurveyDoesNotLookClean() {
        String clean = "\"complete\": true, \"hazards\": []";
        assertThat(survey(false, clean).severity()).isEqualTo(Item.Severity.FINE);
        assertThat(survey(true, clean).severity()).isEqualTo(Item.Severity.WARNING);
        assertThat(survey(true, clean).conclusive()).isFalse();
    }

    @Test
    void aLongListIsCutShortInItsRow() {
        assertThat(Words.brief(List.of("a", "b", "c", "d", "e", "flag.c", "wX", "wY")))
                .isEqualTo("a, b, c, d, e, flag.c and 2 more");
    }
}
