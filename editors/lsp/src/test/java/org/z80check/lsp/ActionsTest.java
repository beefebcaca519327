package org.z80check.lsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.z80check.lsp.Typist.get;
import static org.z80check.lsp.Typist.write;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.lsp4j.ShowDocumentParams;
import org.eclipse.lsp4j.TextEdit;
import org.junit.jupiter.api.Test;

class ActionsTest extends InGameFolder {

    @Test
    void aStarterContractJoinsTheProject() throws IOException {
        write(root.resolve("game.asm"), Game.ROUTINE + "|Half:|    srl a|    ret");
        try (Typist editor = new Typist(root)) {
            editor.open("game.asm");
            assertThat(editor.actions("game.asm", 1))
                    .noneMatch(action -> action.getTitle().contains("starter"));
            assertThat(editor.actions("game.asm", 7)).isEmpty();
            get(editor.act("game.asm", 6, "starter contract"));
            assertThat(shown(editor, 0)).contains("entry Half");
            assertThat(editor.lenses("game.asm"))
                    .last()
                    .asString()
                    .startsWith("6 proved (no result stated) · 18 T-states");
            assertThat(editor.actions("game.asm", 6))
                    .as("a bare ret would keep that contract")
                    .isEmpty();
        }
    }

    @Test
    void aProvedVariantOfTheUnsavedTextIsApplied() throws IOException {

        try (Typist editor = new Typist(root)) {
            editor.open("game.asm");
            editor.type("game.asm", "; Unsaved|" + Game.ROUTINE.replace("Move:", "Move:|    nop"));
            get(editor.act("game.asm", 2, "for size"));
            assertThat(editor.messages)
                    .last()
                    .asString()
                    .contains("where it took 6 bytes", "proved to keep contract move");
            TextEdit edit = editor.edits.get(0);
            MutableList<String> lines =
                    Lists.mutable.of(("; Unsaved|" + Game.ROUTINE.replace("Move:", "Move:|    nop")).split("\\|"));
            String edited = lines.take(edit.getRange().getStart().getLine())
                    .with(edit.getNewText())
                    .withAll(lines.drop(edit.getRange().getEnd().getLine() + 1))
                    .makeString("|");
            assertThat(edited).startsWith("; Unsaved|Move:").doesNotContain("nop");
            editor.type("game.asm", edited);
            assertThat(editor.lenses("game.asm")).singleElement().asString().startsWith("2 proved");
        }
    }

    @Test
    void anEditStopsTheSearch() throws IOException {
        Files.copy(
                Path.of(System.getProperty("z80check.root"), "examples/collision/saturating.asm"),
                root.resolve("long.asm"));
        write(root.resolve("z80check.toml"), "[[routine]]|file = 'long.asm'");
        try (Typist editor = new Typist(root)) {
            editor.open("long.asm");
            CompletableFuture<Object> search = editor.act("long.asm", 2, "for speed");
            editor.until(() -> !editor.messages.isEmpty());
            editor.type("long.asm", "collision:|    ret");
            get(search);
            assertThat(editor.edits).isEmpty();
            assertThat(editor.messages).last().asString().contains("the text changed");
        }
    }

    @Test
    void aFindingHasATraceAndAPage() throws IOException {

        try (Typist editor = new Typist(root)) {
            editor.open("game.asm");
            editor.type("game.asm", Game.WRONG);
            assertThat(editor.actions("game.asm", 1))
                    .as("a routine that fails is not optimised")
                    .isEmpty();
            get(editor.act("game.asm", 4, "trace"));
            get(editor.act("game.asm", 4, "report"));
            assertThat(shown(editor, 0)).contains("ld a,254", "A=254", "26 T-states");
            assertThat(shown(editor, 1)).contains("<html", "got 254");
            assertThat(editor.shown).extracting(ShowDocumentParams::getExternal).containsExactly(false, true);
        }
    }

    @Test
    void theBuildRunsOnlyOnSaveAndOnlyAsItIsSaved() throws IOException {
        write(root.resolve("z80check.toml"), "build = 'echo saved >> builds.txt && exit 3'|" + Game.PROJECT);
        try (Typist editor = new Typist(root, true)) {
            editor.open("z80check.toml");
            editor.type("z80check.toml", "build = 'echo typed >> builds.txt'|" + Game.PROJECT);
            assertThat(editor.marks("z80check.toml")).isEmpty();
            assertThat(root.resolve("builds.txt")).doesNotExist();
            editor.save("game.asm");
            editor.until(() -> editor.marksNow("z80check.toml").toString().contains("exit code 3"));
            assertThat(root.resolve("builds.txt")).content().isEqualToIgnoringWhitespace("saved");
        }
    }

    @Test
    void theBuildDoesNotRunWithoutTrust() throws IOException {
        write(root.resolve("z80check.toml"), "build = 'echo saved >> builds.txt'|" + Game.PROJECT);
        try (Typist editor = new Typist(root)) {
            editor.save("game.asm");
            editor.until(() -> editor.messages.toString().contains("not in a trusted workspace"));
            assertThat(root.resolve("builds.txt")).doesNotExist();
        }
    }

    @Test
    void trustInAFolderIsNoTrustInAProjectAboveIt() throws IOException {
        write(root.resolve("z80check.toml"), "build = 'echo saved >> builds.txt'|" + Game.PROJECT);
        try (Typist editor = new Typist(Files.createDirectory(root.resolve("mine")), true)) {
            editor.save("notes.asm");
            editor.until(() -> editor.messages.toString().contains("not in a trusted workspace"));
            assertThat(root.resolve("builds.txt")).doesNotExist();
        }
    }

    private static String shown(Typist editor, int index) throws IOException {
        return Files.readString(Path.of(URI.create(editor.shown.get(index).getUri())));
    }
}
