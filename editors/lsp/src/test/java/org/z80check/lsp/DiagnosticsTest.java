package org.z80check.lsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.z80check.lsp.Typist.get;
import static org.z80check.lsp.Typist.write;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class DiagnosticsTest extends InGameFolder {

    @Test
    void unsavedTextIsCheckedAndNothingIsWritten() throws IOException {

        try (Typist editor = new Typist(root)) {
            editor.open("game.asm");
            assertThat(editor.marks("game.asm")).isEmpty();
            editor.type("game.asm", Game.WRONG);
            assertThat(editor.marks("game.asm"))
                    .singleElement()
                    .asString()
                    .startsWith("Error 4 move: wrong result")
                    .contains("= 255, got 254", "with x = ");
            editor.close("game.asm");
            editor.until(() -> editor.marksNow("game.asm").isEmpty()
                    && editor.status().text().equals("1 proved"));
            assertThat(root.toFile().list()).containsExactlyInAnyOrder("game.asm", "move.contract", "z80check.toml");
            assertThat(root.resolve("game.asm")).hasContent(Typist.text(Game.ROUTINE));
        }
    }

    @Test
    void noAnswerIsTaggedWithAnotherVersionThanItsOwn() throws IOException {

        try (Typist editor = new Typist(root)) {
            editor.open("game.asm");
            editor.marks("game.asm");
            for (int version = 2; version <= 30; version++) {
                editor.type("game.asm", "|".repeat(version) + Game.WRONG);
                LockSupport.parkNanos(version * 4_000_000L);
            }
            assertThat(editor.marks("game.asm")).hasSize(1);
            assertThat(editor.published())
                    .allSatisfy(params -> assertThat(params.getDiagnostics())
                            .allSatisfy(each -> assertThat(
                                            each.getRange().getStart().getLine())
                                    .isEqualTo(params.getVersion() + 3)));
        }
    }

    @Test
    void anIncludeCountsAsTheEditorHasItAndElseAsItIsSaved() throws IOException {
        write(root.resolve("game.asm"), "    include \"inc/edge.inc\"|" + Game.ROUTINE.replace("255", "EDGE"));
        write(root.resolve("inc/edge.inc"), "EDGE equ 255");
        try (Typist editor = new Typist(root)) {
            editor.open("inc/edge.inc");
            editor.type("inc/edge.inc", "EDGE equ 254");
            editor.until(() -> editor.marksNow("game.asm").toString().startsWith("[Error 5 move: wrong result"));
            editor.close("inc/edge.inc");
            editor.until(() -> editor.status().text().equals("1 proved"));
            write(root.resolve("inc/edge.inc"), "EDGE equ 7");
            editor.until(() -> editor.marksNow("game.asm").toString().contains("got 7"));
        }
    }

    @Test
    void aDeletedFileIsAnErrorUntilItIsBack() throws IOException {

        try (Typist editor = new Typist(root)) {
            editor.until(() -> editor.status().text().equals("1 proved"));
            Files.delete(root.resolve("game.asm"));
            editor.until(
                    () -> editor.marksNow("z80check.toml").toString().startsWith("[Error 1 game.asm: no such file"));
            write(root.resolve("game.asm"), Game.ROUTINE);
            editor.until(() -> editor.marksNow("z80check.toml").isEmpty()
                    && editor.status().text().equals("1 proved"));
        }
    }

    @Test
    void assemblerErrorsAndHazardsNeedNoContract() throws IOException {

        try (Typist editor = new Typist(root)) {
            editor.open("game.asm");
            editor.type(
                    "game.asm",
                    Game.ROUTINE
                            + "|Main:|    call Leak|    ret|Leak:|    push bc|    or a|    ret z|    pop bc|    ret|Typo:|    ld hl,(bc)|    ret");
            assertThat(editor.marks("game.asm"))
                    .satisfiesExactly(
                            leak -> assertThat(leak).startsWith("Warning 12 Leak: unbalanced-stack"),
                            typo -> assertThat(typo).startsWith("Error 16 ").contains("ld hl,(bc)"));
            editor.type("game.asm", Game.ROUTINE + "|Other:" + "|    frobnicate a".repeat(40));
            assertThat(editor.marks("game.asm")).singleElement().asString().startsWith("Warning 7 40 lines");
        }
    }

    @Test
    void aFileOutsideTheProjectIsLeftAlone() throws IOException {
        write(root.resolve("nes.asm"), "Reset:|    sei|    ldx #$ff|    txs|    nop|    lda $2002|    rts");
        write(
                root.resolve("part.asm"),
                "Clear:|    xor a|    ld b,a|    ld c,a|    ld d,a|    ret|Other:|    some_macro 1|    ret");
        try (Typist editor = new Typist(root)) {
            editor.open("nes.asm");
            editor.open("part.asm");
            assertThat(editor.marks("nes.asm")).isEmpty();
            assertThat(editor.lenses("nes.asm")).isEmpty();
            assertThat(editor.hints("nes.asm")).isEmpty();
            assertThat(editor.marks("part.asm")).isEmpty();
            assertThat(editor.lenses("part.asm")).first().asString().startsWith("1 no contract · 26 T-states");
        }
    }

    @Test
    void theArchiveIsRead() throws IOException {
        write(root.resolve("counterexamples/move/broken.json"), "{");
        try (Typist editor = new Typist(root)) {
            editor.open("game.asm");
            assertThat(editor.hover("game.asm", 1, 1)).contains("broken.json");
        }
    }

    @Test
    void aRoutineThatNeverEndsIsAFindingAndAnEditEndsItsCheck() throws IOException {

        try (Typist editor = new Typist(root)) {
            editor.open("game.asm");
            editor.open("move.contract");
            editor.type("game.asm", "Move:|    jr Move");
            assertThat(editor.marks("game.asm")).singleElement().asString().startsWith("Error 2 move: timeout");
            editor.type("move.contract", Game.CONTRACT + "|budget 2000000000");
            editor.until(() -> editor.status().text().equals("1 checking"));
            editor.type("game.asm", Game.ROUTINE);
            assertThat(editor.marks("game.asm")).isEmpty();
        }
    }

    @Test
    void aMalformedMessageIsSkipped() throws IOException {

        try (Typist editor = new Typist(root)) {
            for (String body : List.of(
                    "{",
                    "[]",
                    "null",
                    "{'method': 'textDocument/didOpen', 'params': {}}",
                    "{'method': 'textDocument/didChange'}")) {
                editor.send("Content-Length: " + body.length() + "\r\n\r\n" + body.replace('\'', '"'));
            }
            editor.send(
                    "Content-Length: many\r\n\r\n{}Content-Length: 2000000000\r\n\r\nContent-Length: 2\r\n\r\n{ \"cut\": 1}");
            editor.open("game.asm");
            assertThat(editor.hover("game.asm", 1, 1)).contains("PROVED");
            assertThat(editor.hover("game.asm", 99, 99)).isEmpty();
            get(editor.server.shutdown());
            assertThat(editor.leave()).isZero();
        }
    }

    @Test
    void aProjectFileIsCheckedAsItIsTyped() throws IOException {

        try (Typist editor = new Typist(root)) {
            editor.open("z80check.toml");
            editor.type("z80check.toml", Game.PROJECT + "|colour = 1");
            assertThat(editor.marks("z80check.toml"))
                    .singleElement()
                    .asString()
                    .startsWith("Error 4 unknown key `colour`");
            editor.open("game.asm");
            assertThat(editor.lenses("game.asm")).isEmpty();
            assertThat(editor.leave()).as("with no shutdown").isOne();
        }
    }

    @Test
    void aFileThatIsChangedAndOpenedAtOnceIsReadAgain() throws IOException {

        try (Typist editor = new Typist(root)) {
            editor.until(() -> editor.status().text().equals("1 proved"));
            write(root.resolve("game.asm"), Game.WRONG);
            editor.open("game.asm");
            editor.until(() -> editor.marksNow("game.asm").toString().contains("got 254"));
        }
    }

    @Test
    void aFileThatComesWhereOneWasLookedForIsRead() throws IOException {
        write(root.resolve("game.asm"), "    include \"move.asm\"");
        write(root.resolve("inc/move.asm"), Game.ROUTINE);
        write(root.resolve("move.contract"), "contract mine extends rules/base.contract");
        write(root.resolve("z80check.toml"), Game.PROJECT + "|include = 'inc'|dialect = 'sjasmplus'");
        try (Typist editor = new Typist(root)) {
            editor.until(() -> editor.status().text().equals("1 not checked"));
            write(root.resolve("rules/base.contract"), Game.CONTRACT);
            editor.until(() -> editor.status().text().equals("1 proved"));
            write(root.resolve("move.asm"), Game.WRONG);
            editor.until(() -> editor.status().text().equals("1 failed"));
        }
    }

    @Test
    void aFileIsTheSameThroughALink() throws IOException {
        write(root.resolve("game.asm"), "    include \"lib/move.asm\"");
        write(root.resolve("real/move.asm"), Game.ROUTINE);
        Files.createSymbolicLink(root.resolve("lib"), root.resolve("real"));
        try (Typist editor = new Typist(root)) {
            editor.open("real/move.asm");
            editor.type("real/move.asm", Game.WRONG);
            assertThat(editor.marks("real/move.asm"))
                    .singleElement()
                    .asString()
                    .startsWith("Error 4 move: wrong result");
            assertThat(editor.lenses("real/move.asm"))
                    .singleElement()
                    .asString()
                    .startsWith("1 failed");
        }
    }

    @Test
    void aRoutineWithALocalLabelHasItsHazards() throws IOException {
        write(
                root.resolve("game.asm"),
                Game.ROUTINE
                        + "|Main:|    call .leak|    ret|.leak:|    push bc|    or a|    ret z|    pop bc|    ret");
        try (Typist editor = new Typist(root)) {
            editor.open("game.asm");
            assertThat(editor.marks("game.asm"))
                    .singleElement()
                    .asString()
                    .startsWith("Warning 12 ")
                    .contains("unbalanced-stack");
        }
    }
}
