package org.z80check.reports;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.junit.jupiter.api.Test;
import org.z80check.kernel.result.Progress;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.result.Result;

class TerminalReportTest {
    private final TerminalReport report = new TerminalReport(new Style(false));

    @Test
    void aFindingShowsItsInputsPictureAndLine() {
        // 13 + 4 + 13 + 4 + 7 + 7 + 12 + 4 + 10 T-states, from Zilog's tables.
        assertThat(render(report, Samples.failed()))
                .contains(
                        "FAILED  boxes.asm breaks contract boxes in 1 way (z80, seed 1)",
                        "1. wrong result on touching: expected hit (A) = 1, got 0",
                        "p = (0, 0)   q = (8, 0)",
                        "11111111#22222222  y 0..8",
                        "boxes.asm:8   jr nc,miss   taken",
                        "74 T-states (sampled)",
                        "  - a promise",
                        "Note: A note.")
                .doesNotContain("may hide", "Step through");
    }

    @Test
    void aResultWrongOffEveryBoundaryMayHideOthers() {
        assertThat(render(report, Samples.result(Samples.boxes("a.asm", ""), Samples.given(9, 0, 0, 0))))
                .contains("may hide others");
    }

    @Test
    void namesWhatNoCaseReached() {
        assertThat(render(report, Samples.failed()))
                .contains("9/18 instructions, 1/4 branches")
                .containsPattern("boxes.asm:8 +jr nc,miss +always taken")
                .containsPattern("boxes.asm:9 +ld a,\\(q_at\\+1\\) +never ran, nor the 8 instructions after it");
    }

    @Test
    void saysWhyThereIsNoProofAndClaimsNoCoverageThatWasNotMeasured() {
        assertThat(render(report, Samples.unknown()))
                .contains("UNKNOWN", "No proof: the solver ran out of time.")
                .doesNotContain("reached");
    }

    @Test
    void quotesTheTraceCommandForAShell() {
        assertThat(report.render(
                        Samples.awkward(), Lists.immutable.of("Ann's game.asm", "--require", "x<$10", "--set", "a=b")))
                .contains("z80check trace 'Ann'\\''s game.asm' --require 'x<$10' --set a=b '<b>.json'");
    }

    @Test
    void usersTextCannotSteerTheTerminal() {
        Result result = Samples.awkward();
        TerminalReport coloured = new TerminalReport(new Style(true));
        String text = render(coloured, result)
                + coloured.summary(Lists.immutable.of(result))
                + coloured.progress(new Progress(Samples.AWKWARD, "random", 1, Duration.ZERO, 0, Optional.empty()))
                + new TraceReport(new Style(true), false).render(Samples.traced(result, Samples.given(0, 0, 8, 0)));
        assertThat(text).contains("\033[1;31mFAILED", "<U+001B>[2J<U+202E>");
        assertThat(text.replaceAll("\033\\[[0-9;]+m", "")).doesNotContain("\033", "\u202e");
    }

    @Test
    void summarisesRoutinesInColumns() {
        assertThat(report.summary(Lists.immutable.of(Samples.failed(), Samples.passed())))
                .isEqualTo("""
                verdict  routine    contract  cpu  findings  cases  bytes  stack   T-states
                FAILED   boxes.asm  boxes     z80         1      1     33      0         74  sampled
                PASSED   boxes.asm  boxes     z80         0      2     33      0  74 to 127  sampled
                """);
    }

    @Test
    void progressGivesTheRate() {
        assertThat(report.progress(new Progress(
                        "a.asm",
                        "random",
                        3_000_000,
                        Duration.ofSeconds(2),
                        1,
                        Optional.of(Samples.failed().coverage()))))
                .isEqualTo(
                        "a.asm: random, 2 s, 3,000,000 cases (1,500,000/s), 9/18 instructions, 1/4 branches, 1 finding");
    }

    @Test
    void aLongArrayShowsOnlyWhatStandsOut() {
        Binding binding = Samples.bind("a.asm", "start:\n xor a\n ret\n", """
                contract first
                entry start
                input data: u8[40] at data
                output answer: u8 in a
                clobbers f
                expect answer = data[33]
                """);
        long[] data = new long[40];
        data[33] = 7;
        assertThat(render(report, Samples.result(binding, Samples.given(data))))
                .contains("data = [33: 7, the rest: 0]");
    }

    /** For a routine that its file alone selects. */
    private static String render(TerminalReport terminal, Result result) {
        return terminal.render(
                result, Lists.immutable.of(result.problem().program().name()));
    }
}
