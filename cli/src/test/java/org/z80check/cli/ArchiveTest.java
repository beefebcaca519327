package org.z80check.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchiveTest {
    private static final String DRAFT = Sandbox.routine("first-draft.asm");
    private static final String DOUBLE = """
            contract double
            entry double
            input x: u8 in b
            output y: u8 in a
            clobbers f
            expect y = u8(2 * x)
            """;

    private Sandbox box;

    @BeforeEach
    void open(@TempDir Path folder) {
        box = new Sandbox(folder);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"first-draft.asm", "entry-carry.asm", "neighbours.asm", "one-past-scratch.asm", "unbalanced.asm"
            })
    void aRerunAddsNothingAndAPassRemovesNothing(String name) throws IOException {
        Sandbox.Run first = box.run("check", Sandbox.routine(name), "--cases", "2000");
        List<Path> stored = box.cases();
        assertThat(stored).hasSameSizeAs(first.findings()).isNotEmpty();
        assertThat(box.run("check", Sandbox.routine(name), "--cases", "2000", "--seed", "7")
                        .findings())
                .isEqualTo(first.findings());
        assertThat(box.run("replay", Sandbox.routine(name)).findings()).isEqualTo(first.findings());
        assertThat(box.run("replay", Sandbox.CORRECT, "--cpu", "sm83").exit()).isZero();
        assertThat(box.cases()).isEqualTo(stored);
    }

    @Test
    void theExpectedValueIsWorkedOutAfresh() throws IOException {
        box.run("corpus", "add", "p1.x=8");
        assertThat(box.run("replay", DRAFT).boundaries()).containsExactly("touching-edges");
        assertThat(box.run("replay", DRAFT, "--set", "edges=exclusive").exit()).isZero();
        assertThat(box.run("replay", Sandbox.CORRECT, "--set", "edges=exclusive")
                        .exit())
                .isEqualTo(1);
    }

    @Test
    void checkReplaysWhatItsOwnCasesWouldMiss() throws IOException {
        box.run("corpus", "add", "p1.x=83", "p1.y=141", "p2.x=89", "p2.y=150", "heights[0]=10");
        assertThat(box.run("check", Sandbox.routine("needle.asm"), "--engine", "boundary")
                        .exit())
                .isZero();
        assertThat(box.run("check", Sandbox.routine("needle.asm"), "--cases", "10")
                        .text())
                .contains("FAILED", "Replayed 1 stored case");
    }

    @Test
    void garbageIsStoredByNamesThatCarryOver() throws IOException {
        String contract = box.write("double.contract", DOUBLE + "scratch spare: u8\n");
        String source = "double: ld a,(spare)\n cp 77\n ld a,b\n ret z\n add a,a\n ret\n";
        box.run("check", box.write("a.asm", source), "--contract", contract, "--cases", "20000");
        assertThat(box.cases())
                .singleElement()
                .satisfies(file -> assertThat(file).content().contains("\"spare\": 77"));
        String elsewhere = box.write("b.asm", "spare equ $D123\n" + source);
        assertThat(box.run("replay", elsewhere, "--contract", contract).text()).contains("FAILED", "spare = 77");
    }

    @Test
    void aProgramsOwnTableValuesWin() throws IOException {
        box.run("corpus", "add", "p1.x=20", "widths[0]=3");
        String fixed = box.write(
                "fixed.asm",
                Files.readString(Path.of(DRAFT)) + "\nhitboxs_width: db 20, 20\nhitboxs_height: db 8, 8\n");
        Sandbox.Run run = box.run("replay", fixed);
        assertThat(run.boundaries()).containsExactly("touching-edges");
        assertThat(run.findings()
                        .get(0)
                        .getAsJsonObject("inputs")
                        .get("widths[0]")
                        .getAsInt())
                .isEqualTo(20);
        assertThat(run.text()).contains("1 of them with this routine's own");
    }

    @Test
    void everyFileThatCannotRunIsAccountedForAndKept() throws IOException {
        box.run("corpus", "add", "p1.x=8");
        box.run("corpus", "add", "p1.x=255");
        box.run("corpus", "add", "id1=3", "--set", "hitboxes=4");
        box.write("archive/collision/cut.json", "{\"format\": 1, \"inp");
        box.write("archive/collision/later.json", "{\"format\": 9}");
        Sandbox.Run run = box.run("replay", DRAFT, "--set", "overflow=excluded");
        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.cases()).isEqualTo(1);
        assertThat(run.text())
                .contains(
                        "Skipped 1 stored case that `require",
                        "no longer fits",
                        "`id1` is 3",
                        "cut.json:1",
                        "later.json: this case has format 9");
        assertThat(box.run("corpus", "list").exit()).isEqualTo(2);
        assertThat(box.cases()).hasSize(5);
    }

    @Test
    void twoContractsOfOneNameDoNotMixUnlessACaseIsAdopted() throws IOException {
        String first = box.write("one/double.contract", DOUBLE);
        String second = box.write("two/double.contract", DOUBLE.replace("2 * x", "3 * x"));
        String routine = box.write("double.asm", "double: ld a,b\n add a,a\n ret\n");
        box.run("corpus", "add", "x=5", "--contract", first);
        Sandbox.Run other = box.run("replay", routine, "--contract", second);
        assertThat(other.exit()).isEqualTo(2);
        assertThat(other.text()).contains("nothing was checked", "another contract called double");

        box.run("corpus", "add", box.cases().get(0).toString(), "--contract", second);
        assertThat(box.run("replay", routine, "--contract", second).text()).contains("FAILED", "= 15, got 10");
        box.write("one/double.contract", DOUBLE.replace("2 * x", "4 * x"));
        assertThat(box.run("replay", routine, "--contract", first).text()).contains("FAILED", "= 20, got 10");
    }

    @Test
    void anUnwritableArchiveDoesNotHideTheVerdict() throws IOException {
        Sandbox.Run run = box.run("check", DRAFT, "--cases", "100", "--corpus", box.write("file", ""));
        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.findings()).hasSize(3).noneMatch(finding -> finding.has("stored"));
        assertThat(run.text()).contains("cannot store the case");
    }

    @Test
    void addRefusesACaseThatCouldNeverRun() throws IOException {
        assertThat(box.run("corpus", "add", "p1.x=1", "--require", "p1.x > 1").text())
                .contains("rules this case out");
        assertThat(box.archive()).doesNotExist();
    }

    @Test
    void minimizeKeepsTheSimplestOfCasesThatDoTheSame() throws IOException {
        box.run("check", DRAFT, "--engine", "boundary");
        List<Path> found = box.cases();
        String touching = Files.readString(found.get(2));
        box.write("archive/collision/copy.json", touching);
        box.write(
                "archive/collision/shifted.json",
                touching.replace("\"p1.x\": 8", "\"p1.x\": 9").replace("\"p2.x\": 0", "\"p2.x\": 1"));
        box.write("archive/collision/apart.json", touching.replace("\"p1.x\": 8", "\"p1.x\": 9"));

        assertThat(box.run("corpus", "minimize", DRAFT, "--dry-run").text()).contains("Would keep 4 of 6");
        assertThat(box.run("corpus", "minimize").text()).contains("Kept 5 of 6");
        assertThat(box.run("corpus", "minimize", DRAFT).text()).contains("shifted.json", "Kept 4 of 5");
        assertThat(box.run("replay", DRAFT).findings()).hasSize(3);
        assertThat(box.run("corpus", "show", "apart").text()).contains("p1.x=9 p1.y=0 p2.x=0", "first-draft.asm");
    }
}
