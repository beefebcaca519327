package org.z80check.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SurveyCommandTest {
    /** By the Z80's manual, twice takes 4 + 10 T-states, and leaky's early return leaves BC on the stack. */
    private static final String GAME = """
                org $8000
            start:
                call twice
                call leaky
                ret
            twice:
                add a,a
                ret
            leaky:
                push bc
                cp 10
                ret c
                pop bc
                ret
            """;

    @TempDir
    Path folder;

    private Sandbox box;
    private String game;

    @BeforeEach
    void write() throws IOException {
        box = new Sandbox(folder);
        game = box.write("game.asm", GAME);
    }

    @Test
    void hazardsLeaveTheExitCodeAloneAndNothingIsStored() throws IOException {
        Sandbox.Run run = box.run("survey", game);
        assertThat(run.text()).containsSubsequence("3 routines", "unbalanced-stack", "game.asm:12", "twice");
        assertThat(run.exit()).isZero();
        assertThat(box.archive()).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"14,0,PROVED", "13,1,FAILED", "vblank,2,Give a number", "soon,2,neither a number"})
    void fitsGivesTheExitCode(String limit, int exit, String says) throws IOException {
        Sandbox.Run run = box.run("survey", game, "--entry", "twice", "--fits", limit);
        assertThat(run.text()).contains(says);
        assertThat(run.exit()).isEqualTo(exit);
        assertThat(run.json().orElseThrow().has("errors")).isEqualTo(exit == 2);
    }

    @Test
    void aProjectNeedsNoRoutineButMustHaveOneFile() throws IOException {
        String one = box.write("z80check.toml", "build = 'cp game.asm built.asm'\nfile = 'built.asm'");
        assertThat(box.run("survey", one).text()).contains("built.asm (z80): 3 routines");
        String shared = box.write(
                "shared.toml", "file = 'game.asm'\n[[routine]]\nentry = 'twice'\n[[routine]]\nentry = 'leaky'");
        assertThat(box.run("survey", shared).text()).contains("3 routines");
        String two = box.write("two.toml", "[[routine]]\nfile = 'game.asm'\n[[routine]]\nfile = 'built.asm'");
        assertThat(box.run("survey", two).text()).contains("the project has 2 files");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--markdown", "--html", "--junit", "--sarif"})
    void aReportReplacesOnlyAReport(String flag) throws IOException {
        String report = folder.resolve("report").toString();
        assertThat(box.run("survey", game, flag, report).exit()).isZero();
        assertThat(box.run("survey", game, flag, report).exit()).isZero();
        assertThat(box.run("survey", game, flag, game).exit()).isEqualTo(2);
        assertThat(Path.of(game)).hasContent(GAME);
    }

    @Test
    void aStoppedRunSaysSo() {
        StringWriter text = new StringWriter();
        Console console = new Console(new PrintWriter(text), new PrintWriter(text), false, false);
        console.stop().request();
        assertThat(Main.run(console, "survey", game)).isEqualTo(3);
        assertThat(text.toString()).contains("stopped early");
    }

    @Test
    void aSweepOverManyVariablesIsOneRange(@TempDir Path own) throws IOException {
        Desk desk = new Desk(own);
        String variables =
                IntStream.range(0, 2048).mapToObj(i -> "v" + i + ": ds 1\n").collect(Collectors.joining());
        String source = desk.write(
                "a.asm",
                " org $8000\nclear: ld hl,v0\n ld de,v1\n ld bc,2047\n ld (hl),0\n ldir\n ret\n org $C000\n"
                        + variables);
        Path json = own.resolve("survey.json");
        desk.run("survey", List.of(source, "--entry", "clear", "--json", json.toString()));
        assertThat(json).content().contains("$C000-$C7FF").doesNotContain("v100");
    }
}
