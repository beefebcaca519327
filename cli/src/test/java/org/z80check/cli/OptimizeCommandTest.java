package org.z80check.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Cycle counts are worked out from the instruction set. A {@code |} in a source ends a line. */
@Tag("slow")
class OptimizeCommandTest {
    private static final String DISTANCE =
            "input one: u8 in b|input two: u8 in c|output gap: u8 in a|clobbers f|expect gap = abs(one - two)";
    private static final String DISTANCE_DRAFT =
            "; The gap.|routine:|  ld a,b ; from here|  cp c|  jp c,below|  ld a,b|  sub c|  jp done|below:|  ld a,c|  sub b|done:|  ret|; The end.|";
    /** It reads A alone. */
    private static final String CALLER =
            "start:| call routine| ld ($C100),a| xor a| ld bc,0| ld de,0| ld hl,0| jp start|";

    @TempDir
    Path folder;

    @Test
    void aVariantIsTheUsersOwnFileAndIsProvedAfresh() throws IOException {
        Sandbox.Run run = optimize(DISTANCE_DRAFT, "--contract", contract(DISTANCE));

        assertThat(run.exit()).as(run.text()).isZero();
        assertThat(worst(run, "before")).isEqualTo(46);
        assertThat(worst(run, "after")).isLessThanOrEqualTo(35);
        assertThat(run.text()).contains("\n-  jp done\n");
        assertThat(output()).startsWith("; The gap.|routine:|  ").endsWith("|; The end.|");
        assertThat(Files.readString(folder.resolve("routine.asm"))).isEqualTo(DISTANCE_DRAFT.replace('|', '\n'));
        Sandbox.Run proof = new Sandbox(folder)
                .run("prove", folder.resolve("better.asm").toString(), "--contract", contract(DISTANCE));
        assertThat(proof.result().get("verdict").getAsString()).isEqualTo("proved");
        assertThat(proof.result().getAsJsonObject("cycles").get("max").getAsInt())
                .isEqualTo(worst(run, "after"));
    }

    @Test
    void threadsChangeNothing() throws IOException {
        String alone = optimize(DISTANCE_DRAFT, "--contract", contract(DISTANCE), "--threads", "1")
                .text();

        assertThat(optimize(DISTANCE_DRAFT, "--contract", contract(DISTANCE), "--threads", "3")
                        .text())
                .contains("IMPROVED")
                .isEqualTo(alone);
    }

    @Test
    void aRoutineThatBreaksItsContractGetsItsFindingAndNoOutput() throws IOException {
        Sandbox.Run run = optimize("routine:| ld a,b| sub c| ret|", "--contract", contract(DISTANCE));

        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.text()).contains("wrong result");
        assertThat(folder.resolve("better.asm")).doesNotExist();
    }

    @Test
    void anOriginalThatIsNotProvedGetsNoOffer() throws IOException {
        Sandbox.Run run = optimize(
                "routine:| ld bc,$7FFD| ld bc,$7FFD| out (c),a| ld a,(x)| ret|",
                "--contract",
                contract("input v: u8 at x|output y: u8 in a|clobbers bc|allow ports $7FFD|expect y = v"));

        assertThat(run.exit()).as(run.text()).isZero();
        assertThat(run.json().orElseThrow().get("status").getAsString()).isEqualTo("unproved");
        assertThat(run.json().orElseThrow().getAsJsonArray("variants")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"routine.asm", "routine.contract"})
    void noInputIsEverTheOutput(String name) throws IOException {
        String file = write("routine.asm", DISTANCE_DRAFT);
        String contract = contract(DISTANCE);
        String before = Files.readString(folder.resolve(name));

        Sandbox.Run run = new Sandbox(folder)
                .run(
                        "optimise",
                        file,
                        "--contract",
                        contract,
                        "--output",
                        folder.resolve(name).toString());

        assertThat(run.exit()).isEqualTo(2);
        assertThat(folder.resolve(name)).hasContent(before);
    }

    @Test
    void aLimitOnSizeHoldsALoopBackAndSizeIsAGoalOfItsOwn() throws IOException {
        String loop = "routine:| ld b,4|loop:| add hl,hl| dec b| jp nz,loop| ret|";
        String times16 = "input x: u16 in hl|output y: u16 in hl|clobbers f, b|expect y = u16(x * 16)";

        assertThat(worst(optimize(loop, "--contract", contract(times16)), "after"))
                .isLessThanOrEqualTo(4 * 11 + 10);
        assertThat(optimize(loop, "--contract", contract(times16 + "|limit size 8"), "--for", "size")
                        .json()
                        .orElseThrow()
                        .getAsJsonObject("after")
                        .get("bytes")
                        .getAsInt())
                .isEqualTo(5);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '!',
            value = {
                "rgbds ! sm83 ! SECTION \"x\", ROM0|routine:|\tld a, [hl]|\tadd a, 1|\tld [hl], a|\tret ! \tinc [hl]",
                "sjasmplus ! z80 ! routine:|   LD   A,(HL)|   ADD  A,1|   LD   (HL),A|   RET ! '   INC  (HL)'",
                "sdas ! z80 ! routine::|\tld\ta, (hl)|\tadd\ta, #0x01|\tld\t(hl), a|\tret ! \tinc\t(hl)"
            })
    void aNewLineIsInTheStyleOfTheOthers(String dialect, String cpu, String source, String line) throws IOException {
        optimize(
                source + "|",
                "--dialect",
                dialect,
                "--cpu",
                cpu,
                "--contract",
                contract("input n: u8 at [hl]|clobbers af|expect after(n) = u8(n + 1)"));

        assertThat(output()).contains(line + "|");
    }

    @Test
    void withNoContractDiffCallsTheResultEquivalent() throws IOException {
        optimize(CALLER + DISTANCE_DRAFT, "--entry", "routine");

        Sandbox.Run diff = new Sandbox(folder)
                .run(
                        "diff",
                        folder.resolve("routine.asm").toString(),
                        folder.resolve("better.asm").toString());
        assertThat(diff.exit()).as(diff.text()).isZero();
        assertThat(diff.text()).containsPattern("equivalent +routine");
    }

    @Test
    void withNoContractNothingReliesOnAConstantOrOnWhereAVariableLies() throws IOException {
        optimize(
                "STEP equ 0|" + CALLER
                        + "routine:| ld hl,one| ld a,(hl)| ld hl,two| add a,(hl)| add a,STEP| ld b,a| ld a,b| ret| org $C000|one: ds 1|two: ds 1|",
                "--entry",
                "routine");

        assertThat(output().replaceFirst(".*routine:", "").replaceFirst("org.*", ""))
                .contains("one", "two", "STEP")
                .doesNotContain("ld b,a");
    }

    @Test
    void aRoutineThatIsReachedThroughAPointerKeepsItsResults() throws IOException {
        optimize(
                "start:| ld hl,routine| call keep| ld b,0| ret|keep:| ld ($C000),hl|go:| jp (hl)"
                        + "|later:| ld hl,($C000)| call go| ld a,b| ld ($C010),a| ret|routine:| ld ($C020),a| ld b,1| ret|",
                "--entry",
                "routine");

        assertThat(output()).contains("ld b,1");
    }

    @Test
    void hardwareAccessesKeepTheirSpacing() throws IOException {
        String timed = "| out ($BF),a| ld b,a| nop| ld a,b| out ($BF),a| push af| pop af| ret|";

        optimize(CALLER + "routine:| ld b,0| ld a,b" + timed, "--entry", "routine");

        assertThat(output()).endsWith(timed).doesNotContain("ld b,0");
    }

    @ParameterizedTest
    @CsvSource({"' call late'", "' dw late'"})
    void whatAnotherEntryLeadsToStays(String use) throws IOException {
        String shared = "late:| ld a,b| ld c,0| ret|";

        optimize(
                "routine:| ld a,b| ld b,a| jp late|" + shared + "other:|" + use + "| ret|",
                "--contract",
                contract("input x: u8 in b|output y: u8 in a|clobbers f, c|expect y = x"));

        assertThat(output()).contains(shared).doesNotContain("ld b,a");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '!',
            value = {
                "routine:| ld b,0| ld a,0| ret|set:| ld (routine+3),a| ret| ! routine.asm:6",
                "AT equ 3|routine:| ld b,0| ld a,0| ret|set:| ld hl,routine+AT| ld (hl),a| ret| ! routine.asm:7",
                "routine:|value equ $+3| ld b,0| ld a,0| ret| ! routine.asm:3",
                "routine:| ld b,0| ld a,0| ret|enter:| ld hl,routine| add hl,de| jp (hl)| ! routine.asm:6",
                "routine:| ld b,0| ld c,0| ld c,0| if 0| ld (0),bc| endif| ld a,0| ret| ! conditionally"
            })
    void aRoutineThatIsPatchedIndexedOrConditionalIsLeftAlone(String source, String reason) throws IOException {
        Sandbox.Run run = optimize(source, "--contract", contract("output y: u8 in a|clobbers f, bc|expect y = 0"));

        assertThat(run.text()).contains("UNCHANGED", reason);
        assertThat(output()).isEqualTo(source);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '!',
            value = {
                "ld a,1| ld ($C000),a| ld a,b| ld ($C001),a| xor a| ld ($C000),a| ret ! ld ($C000),a",
                "ld hl,$C000| ld (hl),1| ld ($C002),de| ld (hl),0| ret ! ld (hl),",
                "ld a,(lives)| ld b,a| ld a,b| ret|lives: db 3 ! (lives)",
                "call bonus| ld b,a| ld a,b| ret|BONUS equ 0|bonus:| add a,BONUS| ret ! bonus"
            })
    void withNoContractGuardsDataAndCalleesStay(String body, String kept) throws IOException {
        optimize(CALLER + "routine:| " + body + "|", "--entry", "routine");

        String routine = output().replaceFirst(".*routine:", "");
        assertThat(StringUtils.countMatches(routine, kept)).as(routine).isEqualTo(StringUtils.countMatches(body, kept));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '!',
            value = {
                "ld b,100|wait:| nop| djnz wait",
                "ld a,100|wait:| sub 1| jr nz,wait",
                "ld b,3|outer:| ld de,9|wait:| dec de| ld a,d| or e| jr nz,wait| djnz outer"
            })
    void aDelayBetweenACallersAccessesStays(String loop) throws IOException {
        String source =
                "start:| out ($FE),a| call routine| ld b,1| ld de,0| xor a| jp start|routine:| " + loop + "| ret|";

        optimize(source, "--entry", "routine");

        assertThat(output()).isEqualTo(source);
    }

    @Test
    void withNoContractAStackArgumentMayCrossAPage() throws IOException {
        optimize(
                "routine:| ld hl,2| add hl,sp| ld a,(hl)| inc hl| or (hl)| ld hl,0| ld hl,0| ret|",
                "--entry",
                "routine");

        Sandbox.Run proof = new Sandbox(folder)
                .run(
                        "prove",
                        folder.resolve("better.asm").toString(),
                        "--contract",
                        contract(
                                "input x: u16 at [sp+2]|output y: u8 in a|clobbers f, hl|expect y = (x & 255) + (x >> 8) - (x & x >> 8 & 255)"));
        assertThat(proof.exit()).as(output()).isZero();
        assertThat(StringUtils.countMatches(output(), "ld hl,0")).isLessThan(2);
    }

    @Test
    void noRelativeJumpGoesToAnotherFloatingSection() throws IOException {
        optimize(
                "SECTION \"a\", ROM0|routine::| cp 0| jp z,other| inc a| ret|SECTION \"b\", ROM0|other::| ld a,b| ret|",
                "--entry",
                "routine",
                "--for",
                "size");

        assertThat(output()).containsPattern("jp n?[zc], ?other");
    }

    @Test
    void aFrameStaysAboveSp() throws IOException {
        optimize(
                "routine:| dec sp| dec sp| ld hl,0| add hl,sp| ld (hl),a| ld a,b| add a,(hl)| inc sp| inc sp| ret|",
                "--contract",
                contract(
                        "input x: u8 in a|input y: u8 in b|output sum: u8 in a|clobbers f, hl|expect sum = u8(x + y)"));

        Sandbox.Run proof = new Sandbox(folder)
                .run(
                        "prove",
                        folder.resolve("better.asm").toString(),
                        "--contract",
                        contract(
                                "input x: u8 in a|input y: u8 in b|output sum: u8 in a|clobbers f, hl|expect sum = u8(x + y)|interrupts any"));
        assertThat(proof.exit()).as(output()).isZero();
    }

    @Test
    void aRoutineInAMacroOrAnImageGetsAListingThatKeepsTheContract() throws IOException {
        Path image = Files.write(folder.resolve("routine.bin"), HexFormat.of().parseHex("78b9da0a807891c30c807990c9"));
        String contract = contract(DISTANCE);
        List<String> flags = List.of(
                "--contract",
                contract,
                "--cases",
                "1000000",
                "--output",
                folder.resolve("better.asm").toString());
        String macro = write("macro.asm", "whole: macro|" + DISTANCE_DRAFT + " endm| whole|");

        for (List<String> routine :
                List.of(List.of(macro), List.of(image.toString(), "--origin", "0x8000", "--entry", "0x8000"))) {
            Sandbox.Run run = new Sandbox(folder)
                    .run(Stream.of(List.of("optimize"), routine, flags)
                            .flatMap(List::stream)
                            .toArray(String[]::new));

            assertThat(run.text()).contains("Paste it");
            String pasted = write("pasted.asm", (output().startsWith("routine:") ? "" : "routine:|") + output());
            Sandbox.Run proof = new Sandbox(folder).run("prove", pasted, "--contract", contract);
            assertThat(proof.result().getAsJsonObject("cycles").get("max").getAsInt())
                    .as(proof.text())
                    .isEqualTo(worst(run, "after"))
                    .isLessThan(46);
        }
    }

    private Sandbox.Run optimize(String source, String... flags) throws IOException {
        return new Sandbox(folder)
                .run(Stream.concat(
                                Stream.of(
                                        "optimize",
                                        write("routine.asm", source),
                                        "--cases",
                                        "2000000",
                                        "--output",
                                        folder.resolve("better.asm").toString()),
                                Stream.of(flags))
                        .toArray(String[]::new));
    }

    private String contract(String lines) throws IOException {
        return write("routine.contract", "contract sample|entry routine|" + lines);
    }

    private String write(String name, String lines) throws IOException {
        return new Sandbox(folder).write(name, lines.replace('|', '\n'));
    }

    private String output() throws IOException {
        return Files.readString(folder.resolve("better.asm")).replace('\n', '|');
    }

    private static int worst(Sandbox.Run run, String side) {
        return run.json()
                .orElseThrow()
                .getAsJsonObject(side)
                .getAsJsonObject("cycles")
                .get("max")
                .getAsInt();
    }
}
