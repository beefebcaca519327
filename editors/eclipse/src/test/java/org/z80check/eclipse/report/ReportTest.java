package org.z80check.eclipse.report;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ReportTest {
    @Test
    void aReportThatWasCutShortIsNoReport() {
        assertThat(Report.parse("")).isEmpty();
        assertThat(Report.parse("{\"format\": 1, \"results\": [{\"routine\": \"a"))
                .isEmpty();
    }

    @Test
    void aFindingInAnImageIsPlacedByItsLabel() {
        Report report = Report.parse("""
                {"format": 1, "newKey": 1, "results": [{"routine": "game.gb", "file": "game.gb", "verdict": "failed",
                  "findings": [{"kind": "stray-write", "boundaries": [], "summary": "wrote $C000", "label": "Hit+3",
                    "instruction": "ld (hl),a", "remark": "with HL = $C000", "hints": []}]}]}""").orElseThrow();
        assertThat(report.files()).containsExactly("game.gb");
        assertThat(report.findings().get(0).title()).isEqualTo("stray write: wrote $C000");
        assertThat(report.findings().get(0).details()).containsExactly("Hit+3   ld (hl),a   with HL = $C000");
    }

    @Test
    void noAnswerDoesNotLookLikeAPass() {
        Report report =
                Report.parse("{\"results\": [{\"verdict\": \"unknown\"}]}").orElseThrow();
        assertThat(report.results().get(0).severity()).isEqualTo(Item.Severity.WARNING);
    }
}
