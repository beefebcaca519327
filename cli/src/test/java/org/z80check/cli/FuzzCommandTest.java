package org.z80check.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class FuzzCommandTest {
    private static final String ZERO = """
            contract zero
            entry zero
            input key: u8[8] at key
            output y: u8 in a
            clobbers f, bc, de, hl
            layout one-page
            expect y = 0
            """;

    private Sandbox box;

    @BeforeEach
    void open(@TempDir Path folder) {
        box = new Sandbox(folder);
    }

    private Sandbox.Run fuzz(String routine, long cases, String... more) throws IOException {
        return box.run(Stream.concat(
                        Stream.of("fuzz", routine, "--cases", "" + cases, "--seed", "1", "--threads", "1"),
                        Stream.of(more))
                .toArray(String[]::new));
    }

    @Test
    void findsOneInputInFourBillionAndResumesFromWhatItKept() throws IOException {
        Sandbox.Run first = fuzz(Sandbox.routine("needle.asm"), 300_000);
        assertThat(first.findings()).as(first.text()).hasSize(1);
        assertThat(first.findings().get(0).get("inputs").toString())
                .contains("\"p1.x\":83,\"p1.y\":141,\"p2.x\":89,\"p2.y\":150");
        assertThat(first.text()).contains("81/81 instructions").doesNotContain("stopped early", "resumed");
        assertThat(box.cases()).hasSize(1);
        assertThat(fuzz(Sandbox.routine("needle.asm"), 2_000).text()).contains("FAILED", "resumed from");
        assertThat(box.run("corpus", "minimize", Sandbox.routine("needle.asm")).text())
                .contains("coverage inputs", "Kept 1 of 1");
    }

    /** Each is wrong for one input in 2^32 or more, and none is a plain chain of CP and JR. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "ld hl,key/ld de,secret/ld b,8/next: ld a,(de)/xor $5A/cp (hl)/jr nz,fine/inc hl/inc de/djnz next/jr wrong/secret: db 9,77,201,34,150,3,250,61",
                "ld hl,(key)/ld de,1234/add hl,de/ld de,51234/or a/sbc hl,de/jr nz,fine/ld hl,(key+4)/ld de,4321/or a/sbc hl,de/jr z,wrong",
                "ld a,(key)/xor 83/ld b,a/ld a,(key+1)/xor 141/or b/ld b,a/ld a,(key+2)/xor 89/or b/ld b,a/ld a,(key+3)/sub 150/or b/jr z,wrong"
            })
    void getsPastComparisons(String body) throws IOException {
        String source = "zero:\n " + body.replace("/", "\n ") + "\nfine: xor a\n ret\nwrong: ld a,1\n ret\n";
        Sandbox.Run run = fuzz(box.write("zero.asm", source), 400_000, "--contract", box.write("zero.contract", ZERO));
        assertThat(run.text()).contains("expected y (A) = 0, got 1");
    }

    /** BIT compares nothing, so only Jazzer's own search along the branches can find these 24 bits. */
    @Test
    void followsBranchesWhereNothingIsCompared() throws IOException {
        String tests = IntStream.range(0, 24)
                .mapToObj(i -> " ld a,(key+" + i / 8 + ")\n bit " + i % 8 + ",a\n jp "
                        + ((0x9D5B36 >> i & 1) == 0 ? "nz" : "z") + ",fine\n")
                .collect(Collectors.joining());
        String source = "zero:\n" + tests + " ld a,1\n ret\nfine: xor a\n ret\n";
        Sandbox.Run run =
                fuzz(box.write("zero.asm", source), 6_000_000, "--contract", box.write("zero.contract", ZERO));
        assertThat(run.text()).contains("expected y (A) = 0, got 1");
    }

    @Test
    void goesOnAfterAFindingOnSeveralWorkers() throws IOException {
        Sandbox.Run run = fuzz(Sandbox.routine("first-draft.asm"), 30_000, "--threads", "2", "--cpu", "sm83");
        assertThat(run.text()).doesNotContain("Jazzer cannot run");
        assertThat(run.boundaries())
                .containsExactlyInAnyOrder("touching-edges", "screen-edge-overflow", "page-crossing");
        assertThat(run.cases()).isGreaterThanOrEqualTo(30_000);
        assertThat(ProcessHandle.current().children()).isEmpty();
    }

    @Test
    void jqwikFindsEachFaultWhateverTheThreads() throws IOException {
        String draft = Sandbox.routine("first-draft.asm");
        Sandbox.Run one = box.run("check", draft, "--engine", "jqwik", "--cases", "20000", "--threads", "1");
        assertThat(one.boundaries())
                .containsExactlyInAnyOrder("touching-edges", "screen-edge-overflow", "page-crossing");
        assertThat(one.cases()).isEqualTo(20_000);
        assertThat(box.run("check", draft, "--engine", "jqwik", "--cases", "20000", "--threads", "3")
                        .result())
                .isEqualTo(one.result());
    }
}
