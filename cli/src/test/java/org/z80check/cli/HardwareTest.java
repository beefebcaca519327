package org.z80check.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Interrupts, banks and the screen in reports, in the archive and in a diff, and the prover against random cases. */
class HardwareTest {
    private static final String RED_ZONE = "routine:\n ld hl,-2\n add hl,sp\n ld (hl),a\n ld a,(hl)\n ret\n";
    private static final String SAME =
            "contract same\ncpu z80\nentry routine\ninput x: u8 in a\noutput y: u8 in a\nclobbers f, hl\nexpect y = x\n";
    private static final int ROUTINES = 20;

    @TempDir
    Path folder;

    @Test
    void theMomentIsShownStoredAndReplayed() throws IOException {
        Sandbox box = new Sandbox(folder);
        String source = box.write("a.asm", RED_ZONE);
        String contract = box.write("a.contract", SAME + "interrupts on\n");
        Sandbox.Run found = box.run("check", source, "--contract", contract, "--cases", "2000");
        assertThat(found.text()).contains("if an interrupt comes after line 4, expected y", "one interrupt per call");
        assertThat(box.cases().get(0)).content().contains("\"interrupt\": 3");
        assertThat(box.run("replay", source, "--contract", contract).findings()).isEqualTo(found.findings());
        assertThat(new Desk(folder)
                        .run("trace", List.of(source, "--contract", contract, "x=1", "interrupt=3"))
                        .out())
                .containsPattern("ld \\(hl\\),a.*then an interrupt comes");
        assertThat(new Desk(folder)
                        .run("trace", List.of(source, "--contract", contract, "x=1", "interrupt=2"))
                        .exitCode())
                .isZero();
    }

    @Test
    void aContractWithNoInterruptsKeepsItsVerdictAndIsWarned() throws IOException {
        Sandbox box = new Sandbox(folder);
        String contract = box.write("a.contract", SAME);
        assertThat(box.run("prove", box.write("a.asm", RED_ZONE), "--contract", contract)
                        .text())
                .contains("PROVED", "Warning: ", "after line 4");
        assertThat(box.run("prove", box.write("b.asm", RED_ZONE.replace(" ld a,(hl)\n", "")), "--contract", contract)
                        .text())
                .contains("PROVED")
                .doesNotContain("Warning");
    }

    @Test
    void aHeaderBlockNamesTheMapper() throws IOException {
        Desk desk = new Desk(folder);
        String source =
                ".gbheader;;cartridgetype 1;;.endgb;;.rombanks 4;;.bank 2 slot 1;;.org 0;;.db 22;;.bank 0 slot 0;;.org $150;;routine: ld a,2;;ld ($3000),a;;ld a,($4000);;ret";
        assertThat(desk.run(
                                "prove",
                                desk.routine(
                                        "cpu sm83;;allow bank-switching;;output y: u8 in a;;expect y = 22", source))
                        .outcome())
                .isEqualTo("proved");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
    ret                        # 2
    ld hl,$C9FB;;ld ($F000),hl;;ret # 0
    """)
    void aHandlerLiesInTheProgramOrWhereTheSetUpHasPutIt(String setup, int exitCode) throws IOException {
        Desk desk = new Desk(folder);
        List<String> routine = desk.routine(
                "setup begin;;interrupts on;;handler $F000", "org $8000;;routine: nop;;ret;;begin: " + setup);
        assertThat(desk.run("prove", routine).exitCode()).isEqualTo(exitCode);
    }

    @Test
    void reportsNameHardwareRegisters() throws IOException {
        Desk desk = new Desk(folder);
        List<String> routine =
                desk.routine("cpu sm83;;limit stack 0", "SECTION \"a\",ROM0;;routine: ldh [$FF41],a;;ret");
        assertThat(desk.run("prove", routine).out()).contains("it writes rSTAT");
        assertThat(desk.run("survey", List.of(routine.get(0))).out()).contains("rSTAT");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
        di|ld [$C000],a|ei|ret                                       # ld [$C000],a|ei|ret            # has no `di`
        di|ld [$C000],a|ld [$C001],a|ei|ret # ld [$C000],a|di|ld [$C001],a|ei|ret # no longer does
        push bc|pop de|ret                                           # push bc|add sp,2|add sp,-2|pop de|ret # interrupt-unsafe
        """)
    void aDiffSaysWhatGuardHasGone(String old, String changed, String words) throws IOException {
        Desk desk = new Desk(folder);
        UnaryOperator<String> source = lines ->
                "SECTION \"a\",ROM0\nput:\n " + (lines.replace("|ret", "|xor a|ret")).replace("|", "\n ") + "\n";
        Desk.Ended ended = desk.run(
                "diff",
                List.of(desk.write("old.asm", source.apply(old)), desk.write("new.asm", source.apply(changed))),
                "--corpus",
                folder.toString());
        assertThat(ended.out().replaceAll("\\s+", " ")).contains(words);
    }

    @Test
    void aDiffProvesNothingOfRomThatRamHasReplaced() throws IOException {
        Desk desk = new Desk(folder);
        String source =
                ".memorymap\ndefaultslot 0\nslotsize $4000\nslot 0 0\nslot 1 $4000\nslot 2 $8000\nslotsize $2000\nslot 3 $c000\n.endme\n.rombanks 3\n"
                        + ".bank 2 slot 2\n.org 0\n.db 5,5\n.bank 0 slot 0\n.org $100\nload: ld a,8\n ld ($fffc),a\n ld a,(%d)\n ret\n";
        Desk.Ended ended = desk.run(
                "diff",
                List.of(
                        desk.write("old.asm", source.formatted(0x8000)),
                        desk.write("new.asm", source.formatted(0x8001))),
                "--corpus",
                folder.toString());
        assertThat(ended.out()).contains("only a contract's check emulates").doesNotContain("equivalent  load");
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
        cpu z80;;interrupts on;;atomic port 1;;input x: u8 in b;;output y: u8 in b;;clobbers af, de, hl, iff;;expect y = x # di|ei|ei|nop|out (1),a|push bc;;pop bc|push bc;;inc sp;;inc sp;;dec sp;;dec sp;;pop bc|ld a,i;;jp pe,$+4;;inc b|cp b;;jr c,$+3;;di
        cpu sm83;;video any;;interrupts any;;scratch t: u8 at $9800;;scratch s: u8 at $FE00;;clobbers af, iff # di|ei|nop|ds 9,0|ld [$9800],a|ld [$FE00],a|ldh a,[$FF41];;and 2;;jr nz,@-4|ldh a,[$FF41];;and 2;;jr z,@-4|di;;ldh a,[$FF41];;and 2;;jr nz,@-4|ldh a,[$FF44];;sub 144;;cp 9;;ret nc
        """)
    void theProverAndRandomCasesAgree(String contract, String pieces) throws IOException {
        Desk desk = new Desk(folder);
        String[] menu = pieces.split("\\|");
        Random random = new Random(1);
        Set<String> verdicts = new HashSet<>();
        for (int i = 0; i < ROUTINES; i++) {
            String source = (contract.contains("sm83") ? "SECTION \"a\",ROM0;;" : "device none;;") + "routine:;;"
                    + random.ints(4, 0, menu.length)
                            .mapToObj(pick -> menu[pick] + ";;")
                            .collect(Collectors.joining()) + "ret";
            List<String> routine = desk.routine(contract, source);
            String proved = desk.run("prove", routine, "--time", "1s")
                    .result()
                    .get("verdict")
                    .getAsString();
            String tried = desk.run("check", routine, "--engine", "random", "--cases", "3000")
                    .result()
                    .get("verdict")
                    .getAsString();
            assertThat(List.of(proved, tried)).as(source).isNotEqualTo(List.of("proved", "failed"));
            verdicts.add(proved);
        }
        assertThat(verdicts).contains("proved", "failed");
    }

    @Test
    void aDiffStoresAWaitThatNeverEndsInAFewWords() throws IOException {
        Desk desk = new Desk(folder);
        String source = "SECTION \"a\",ROM0\nput: ldh a,[$FF41]\n and 2\n%s xor a\n ret\n";
        List<String> builds = List.of(
                desk.write("old.asm", source.formatted(" jr nz,put\n")), desk.write("new.asm", source.formatted("")));
        assertThat(desk.run("diff", builds, "--corpus", folder.toString()).out())
                .containsPattern("rSTAT read 1 and the next \\d+ = ");
        assertThat(desk.run("diff", builds, "--corpus", folder.toString()).out())
                .contains("differs")
                .doesNotContain("Not replayed");
    }

    @Test
    void aDiffPairsARoutineThatALocalLabelNoLongerStarts() throws IOException {
        Desk desk = new Desk(folder);
        String source =
                "SECTION \"a\",ROM0\nMain: call Count\n ld [$C000],a\n ret\nCount:\n%s.again: inc a\n dec b\n jr nz,.again\n ret\n";
        Desk.Ended ended = desk.run(
                "diff",
                List.of(
                        desk.write("old.asm", source.formatted("")),
                        desk.write("new.asm", source.formatted(" xor a\n"))),
                "--corpus",
                folder.toString());
        assertThat(ended.out()).contains("1 differs, 1 affected");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
    $FF70 # 2  # 1 # ld a,[$D000]|ld b,a # $D000 in bank 2 = 1
    $FF4F # 1  # 0 # ld a,b|ld [$9800],a # $9800 in bank 1 is
    $4000 # 3  # 0 # ld a,b|ld [$A000],a # $A000 is 0 in the old build
    $0000 # 10 # 0 # ld a,[$A000]|ld b,a # $A000 while disabled = 1
    """)
    void aDiffShowsAnAccessThatHasLeftItsBank(String register, int bank, int usual, String access, String words)
            throws IOException {
        Desk desk = new Desk(folder);
        String select = "ld a," + bank + "|ld [" + register + "],a";
        UnaryOperator<String> source = lines -> ("SECTION \"b\",ROMX,BANK[2]|db 1|SECTION \"a\",ROM0\nput:|" + lines
                        + "|ld a," + usual + "|ld [" + register + "],a|ret\n")
                .replace("|", "\n ");
        List<String> builds = List.of(
                desk.write("old.asm", source.apply(select + "|" + access)),
                desk.write("new.asm", source.apply(access + "|" + select)));
        assertThat(desk.run("diff", builds, "--corpus", folder.toString()).out())
                .contains("1 differs", words);
        // With one case, only the stored input is sure to show it.
        assertThat(desk.run("diff", builds, "--corpus", folder.toString(), "--cases", "1")
                        .out())
                .contains("1 differs", words);
    }

    @Test
    void aDiffTakesThePushOfAMovedLabelForNoChange() throws IOException {
        Desk desk = new Desk(folder);
        String source =
                " DEVICE ZXSPECTRUMNEXT\n org $8000\nidle: nop\n%s ret\nfetch: push table\n pop hl\n ld a,(hl)\n ret\ntable: db 5\n";
        Desk.Ended ended = desk.run(
                "diff",
                List.of(desk.write("old.asm", source.formatted("")), desk.write("new.asm", source.formatted(" nop\n"))),
                "--corpus",
                folder.toString());
        assertThat(ended.out()).contains("1 equivalent, 1 unchanged");
    }

    @Test
    void aDiffJudgesALabelThatHasLeftAnothersRoutine() throws IOException {
        Desk desk = new Desk(folder);
        String source = "SECTION \"a\",ROM0\nOne::\n%sTwo::\n ld a,2\n ret\n";
        List<String> builds = List.of(
                desk.write("old.asm", source.formatted("")),
                desk.write("new.asm", source.formatted(" ld a,1\n ret\n")));
        assertThat(desk.run("diff", builds, "--corpus", folder.toString()).out())
                .contains("1 differs");
        assertThat(desk.run("diff", List.of(builds.get(1), builds.get(0)), "--corpus", folder.toString())
                        .out())
                .contains("1 differs");
    }

    @Test
    void aDiffProvesNothingOfAVariableThatHasMovedInOneBankAlone() throws IOException {
        Desk desk = new Desk(folder);
        String source = """
    SECTION "1",WRAMX[$D000],BANK[1]
    wA: ds 1
    wB: ds 1
    SECTION "2",WRAMX[$D000],BANK[2]
    %1$s: ds 1
    %2$s: ds 1
    SECTION "a",ROM0
    put: ld [%1$s],a
        ret
    """;
        Desk.Ended ended = desk.run(
                "diff",
                List.of(
                        desk.write("old.asm", source.formatted("wX", "wY")),
                        desk.write("new.asm", source.formatted("wY", "wX"))),
                "--corpus",
                folder.toString());
        assertThat(ended.out()).contains("1 unknown", "have not moved alike");
    }
}
