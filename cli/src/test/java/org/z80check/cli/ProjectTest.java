package org.z80check.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonElement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.z80check.base.InputException;
import org.z80check.base.Stop;
import org.z80check.spec.language.ContractRequest;
import org.z80check.workflow.job.Job;
import org.z80check.workflow.starter.Starter;

class ProjectTest {
    @TempDir
    Path folder;

    @Test
    void everyRoutineRunsAfterTheBuild() throws IOException {
        Desk desk = new Desk(Files.createDirectory(folder.resolve("my game")));
        Files.copy(
                Path.of(Desk.example("collision/first-draft.asm")),
                desk.folder().resolve("draft.in"));
        String project = desk.write("z80check.toml", """
                \uFEFFbuild = "cp draft.in draft.asm"
                file = "draft.asm"
                one-page = true
                set = { edges = "exclusive" }
                [[routine]]
                name = "as it is"
                [[routine]]
                name = "small screen"
                cpu = "sm83"
                set = ["overflow=excluded"]
                """.replace("\n", "\r\n"));
        Desk.Ended ended = desk.run("check", List.of(project), "--cases", "1000");
        assertThat(ended.json().getAsJsonArray("results"))
                .extracting(JsonElement::getAsJsonObject)
                .extracting(each -> each.get("routine").getAsString() + " "
                        + each.get("cpu").getAsString() + " "
                        + each.get("verdict").getAsString())
                .containsExactly("as it is z80 failed", "small screen sm83 proved");
        assertThat(ended.exitCode()).isEqualTo(1);
    }

    @Test
    void proofsAreKeptBesideTheProjectFileUnlessAFlagSaysOtherwise() throws IOException {
        Desk desk = new Desk(folder);
        desk.routine("input x: u8 in a;;output y: u8 in a;;clobbers f;;expect y = u8(2 * x)", "add a,a;;ret");
        List<String> project = List.of(
                desk.write("z80check.toml", "[[routine]]\nfile = 'routine.asm'\ncontract = 'routine.contract'"));

        assertThat(desk.run("check", project, "--no-cache").outcome()).isEqualTo("proved");
        assertThat(folder.resolve(".z80check-cache")).doesNotExist();
        assertThat(desk.run("check", project).out()).doesNotContain("reused");
        Desk.Ended again = desk.run("check", project);
        assertThat(again.out()).contains("PROVED", "reused");
        assertThat(again.result().get("reused").getAsBoolean()).isTrue();
        assertThat(desk.run("check", project, "--no-cache")
                        .result()
                        .get("reused")
                        .getAsBoolean())
                .isFalse();
        assertThat(desk.run("check", project, "--no-proof", "--cases", "2000").out())
                .contains("PASSED", "--no-proof")
                .doesNotContain("reused");
        assertThat(desk.run("prove", project, "--no-proof").err()).contains("--no-proof", "check --no-proof");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            value = {
                "[[routine]];file = 'a.asm';contrct = 'x'|z80check.toml:3:1: unknown key `contrct`",
                "[[routine]];file = 3|z80check.toml:2:1: `file` must be text",
                "[[routine]];entry = 'a'|this routine has no `file`",
                "[routine];file = 'a.asm'|must be written as [[routine]]",
                "[[routine]];file = 'a.asm|z80check.toml:2",
                "format = 2|format 1 only",
                "build = 'true'|the project has no routine",
                "file = 'a.asm';[[routine]];[[routine]]|two routines are called",
                "build = 'echo out of ROM && exit 4';[[routine]];file = 'a.asm'|out of ROM",
                "[[routine]];file = 'a.asm'|a.asm: no such file"
            })
    void aBadProjectIsUnusableInput(String text, String message) throws IOException {
        Desk desk = new Desk(folder);
        Desk.Ended ended = desk.run("check", List.of(desk.write("z80check.toml", text.replace(';', '\n'))));
        assertThat(ended.err()).contains(message);
        assertThat(ended.exitCode()).isEqualTo(2);
    }

    @Test
    void initDraftsAContractThatTheRoutineKeeps() throws IOException {
        Desk desk = new Desk(folder);
        Path source = Path.of(desk.write(
                "score.asm",
                "add_score:\n ld a,(score)\n add a,b\n add a,(ix+2)\n ld (score),a\n call beep\n out ($FE),a\n ret\n"));
        Job job = Job.of(source, ContractRequest.of(Job.DEFAULT_CONTRACT));
        Starter.write(job, folder, Stop.onRequest());
        String contract = Files.readString(folder.resolve("add_score.contract"));
        assertThat(contract)
                .contains(
                        "input score: u8 at score",
                        ": u8 in b",
                        ": u8 at [ix+2]",
                        "clobbers score, a, f",
                        "allow ports $FE",
                        "stub beep");
        assertThat(desk.run("check", List.of(folder.resolve("z80check.toml").toString()))
                        .out())
                .contains("PROVED", "checks no result");
        assertThatThrownBy(() -> Starter.write(job, folder, Stop.onRequest())).isInstanceOf(InputException.class);
        assertThat(folder.resolve("add_score.contract")).hasContent(contract);
    }
}
