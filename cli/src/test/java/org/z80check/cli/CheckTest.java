package org.z80check.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class CheckTest {
    private static final List<String> FIRST_DRAFT = List.of(Desk.example("collision/first-draft.asm"));
    private static final String THREE_FAULTS =
            "wrong-result:page-crossing wrong-result:screen-edge-overflow wrong-result:touching-edges";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"check,z80", "check,sm83", "prove,z80"})
    void theFirstDraftHasThreeFaults(String command, String cpu) throws IOException {
        Desk.Ended ended = new Desk(folder).run(command, FIRST_DRAFT, "--cpu", cpu);
        assertThat(ended.outcome()).isEqualTo(THREE_FAULTS);
        JsonObject touching = ended.findings().get(0).getAsJsonObject("inputs");
        assertThat(touching.entrySet().stream()
                        .mapToInt(entry -> entry.getValue().getAsInt())
                        .sorted())
                .as("two boxes of the typical size, one at the origin and one beside it")
                .containsExactly(0, 0, 0, 0, 0, 8, 8, 8, 8, 8);
        assertThat(ended.out()).contains("--set edges=exclusive", "--one-page");
    }

    @Test
    void boundaryCasesAloneFindThem() throws IOException {
        assertThat(new Desk(folder)
                        .run("check", FIRST_DRAFT, "--engine", "boundary")
                        .outcome())
                .isEqualTo(THREE_FAULTS);
    }

    @Test
    void theThreadCountChangesNothing() throws IOException {
        List<JsonObject> results = new ArrayList<>();
        for (String threads : List.of("1", "5")) {
            Desk.Ended ended = new Desk(folder)
                    .run("check", FIRST_DRAFT, "--seed", "9", "--cases", "100000", "--threads", threads);
            ended.findings().forEach(finding -> finding.remove("stored"));
            results.add(ended.result());
        }
        assertThat(results.get(1)).isEqualTo(results.get(0));
    }

    @Test
    void boundaryCasesHitAnEdgeThatRandomOnesWouldNot() throws IOException {
        Desk desk = new Desk(folder);
        List<String> routine = desk.routine(
                "input x: u16 in hl;;input y: u16 in de;;input w: u16 in bc;;output near: bool in flag.c;;clobbers af, hl;;require x >= y;;expect near = x - y <= w",
                "or a;;sbc hl,de;;sbc hl,bc;;ret");
        assertThat(desk.run("check", routine, "--engine", "boundary").outcome()).isEqualTo("wrong-result");
    }

    @Test
    void theSolverFindsWhatFuzzingMisses() throws IOException {
        Desk desk = new Desk(folder);
        Desk.Ended ended = desk.run(
                "check",
                desk.routine(
                        "input x: u32 in de:hl;;output zero: u8 in a;;clobbers f;;expect zero = 0",
                        "ld a,d;;xor 83;;ld b,a;;ld a,e;;xor 141;;or b;;ld b,a;;ld a,h;;xor 89;;or b;;ld b,a;;ld a,l;;xor 150;;or b;;ld a,0;;ret nz;;inc a;;ret"));
        assertThat(ended.outcome()).isEqualTo("clobbered-register wrong-result");
        assertThat(ended.findings().get(0).getAsJsonObject("inputs").get("x").getAsLong())
                .isEqualTo(0x538D5996L);
    }

    @Test
    void findingsNameTheInstructionAndTheGarbage() throws IOException {
        Desk desk = new Desk(folder);
        Desk.Ended ended = desk.run(
                "check",
                desk.routine(
                        "input x: u8 in b;;output y: u8 in a;;clobbers f;;expect y = u8(x + 1)",
                        "ld c,1;;ld ($8000),a;;ld a,b;;adc a,c;;ret"));
        assertThat(ended.findings().stream()
                        .map(each ->
                                each.get("kind").getAsString() + " " + each.get("line") + " " + each.get("dependsOn")))
                .containsExactly("wrong-result 5 [\"flag.c\"]", "clobbered-register 2 []", "stray-write 3 []");
        assertThat(ended.out()).containsPattern("flag.c is first read at .*:5, by adc a,c");
    }

    @Test
    void enumerationProvesOnlyWhatGarbageCannotChange() throws IOException {
        Desk desk = new Desk(folder);
        String contract = "input x: u8 in a;;output y: u8 in a;;clobbers f;;expect y = x";
        assertThat(desk.run("check", desk.routine(contract, "cpl;;cpl;;ret"), "--engine", "exhaustive")
                        .outcome())
                .isEqualTo("proved");
        String rarely = "push af;;ld a,b;;and c;;inc a;;jr z,wrong;;pop af;;ret;;wrong: pop af;;cpl;;ret";
        assertThat(desk.run("check", desk.routine(contract, rarely), "--engine", "exhaustive")
                        .outcome())
                .isEqualTo("wrong-result");
        String unknowable =
                "push af;;ld a,b;;and c;;and d;;and e;;and h;;and l;;inc a;;jr z,wrong;;pop af;;ret;;wrong: pop af;;cpl;;ret";
        assertThat(desk.run("check", desk.routine(contract, unknowable), "--engine", "exhaustive")
                        .outcome())
                .isEqualTo("passed");
        assertThat(desk.run("check", FIRST_DRAFT, "--engine", "exhaustive").err())
                .contains("66 bits");
    }

    @Test
    void aProofThatRunsOutOfTimeSaysSo() throws IOException {
        Desk.Ended ended = new Desk(folder)
                .run(
                        "prove",
                        List.of(Desk.example("point-polygon/point-polygon.asm")),
                        "--contract",
                        "point-polygon",
                        "--time",
                        "1s");
        assertThat(ended.outcome()).isEqualTo("unknown");
        assertThat(ended.exitCode()).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource({"--cases,0", "--time,soon", "--cpu,6502", "--origin,70000", "--engine,best", "--sed,1"})
    void aBadFlagIsUnusableInput(String flag, String value) throws IOException {
        Desk.Ended ended = new Desk(folder).run("check", FIRST_DRAFT, flag, value);
        assertThat(ended.exitCode()).isEqualTo(2);
        assertThat(ended.err()).contains(flag).doesNotContain("\tat ");
    }

    @Test
    void namesAllOverMemoryStillLeaveRoomForAStack() throws IOException {
        Desk desk = new Desk(folder);
        String names = IntStream.range(0, 2048)
                .mapToObj(i -> ";;n" + i + " equ " + 32 * i)
                .collect(Collectors.joining());
        assertThat(desk.run("prove", desk.routine("input x: u8 in a;;output y: u8 in a;;expect y = x", "ret" + names))
                        .outcome())
                .isEqualTo("proved");
    }
}
