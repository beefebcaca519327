package org.z80check.lsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.z80check.lsp.Typist.write;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

/** The T-states are from the instruction sets. */
class CostsTest extends InGameFolder {

    @Test
    void aLabelShowsItsVerdictAndCostsAndAPlaceToJumpToShowsNone() throws IOException {

        try (Typist editor = new Typist(root)) {
            editor.open("game.asm");
            editor.type(
                    "game.asm",
                    Game.ROUTINE
                            + "|Twice:|    push bc|    call Move|    jr c,done|    ld (hl),a|done:|    pop bc|    ret");
            assertThat(editor.lenses("game.asm"))
                    .satisfiesExactly(
                            move -> assertThat(move)
                                    .isEqualTo(
                                            "1 proved · 15 to 26 T-states (exact) · reads a, b · changes a, flags · stack 0"),
                            twice -> assertThat(twice)
                                    .startsWith("6 no contract · 77 to 86 T-states (exact)")
                                    .contains("[hl]", "stack 4"));
            assertThat(editor.hover("game.asm", 8, 11))
                    .contains("PROVED", "Reads: a, b", "Stack: 0 bytes", "T-states: 15 to 26");
            assertThat(editor.hover("game.asm", 11, 1)).contains("done (z80): no contract", "T-states: 20");
            assertThat(editor.hover("game.asm", 2, 6)).isEmpty();
        }
    }

    @Test
    void aLineCostsWhatEachUseOfItDoes() throws IOException {
        write(
                root.resolve("lines.asm"),
                "    macro twice|    inc a|    inc hl|    endm|Start:|    twice|    twice|    rept 3|    add hl,hl|    endr|    ldir ; copy|    djnz Start|    db 0|    macro load from|    ld a,from|    endm|    load 1|    load b");
        try (Typist editor = new Typist(root)) {
            editor.open("lines.asm");
            assertThat(editor.hints("lines.asm"))
                    .containsExactly("2; 4 T", "3; 6 T", "9; 3 × 11 T", "11; 21/16 T", "12; 13/8 T");
        }
    }

    @Test
    void theContractChoosesTheCpu() throws IOException {
        write(root.resolve("move.contract"), Game.CONTRACT + "|cpu sm83");
        try (Typist editor = new Typist(root)) {
            editor.open("game.asm");
            assertThat(editor.hints("game.asm")).containsExactly("2; 4 T", "3; 20/8 T", "4; 8 T", "5; 16 T");
            assertThat(editor.lenses("game.asm")).singleElement().asString().contains("24 to 36 T-states");
        }
    }

    @Test
    void aVerdictIsNotShownOnceItsContractIsBroken() throws IOException {

        try (Typist editor = new Typist(root)) {
            editor.open("game.asm");
            editor.open("move.contract");
            editor.type("move.contract", Game.CONTRACT + " +");
            assertThat(editor.lenses("game.asm")).singleElement().asString().startsWith("1 not checked · 15 to 26");
        }
    }

    @Test
    void theVerdictOfAnImageSaysThatItIsNotOfTheText() throws IOException {
        write(root.resolve("game.asm"), "    org $8000|" + Game.ROUTINE);
        Files.write(root.resolve("game.bin"), HexFormat.of().parseHex("80d03effc9"));
        write(root.resolve("game.sym"), "Move EQU 08000H");
        write(
                root.resolve("z80check.toml"),
                Game.PROJECT.replace("game.asm", "game.bin") + "|origin = 0x8000|source = 'game.asm'");
        try (Typist editor = new Typist(root)) {
            editor.open("game.asm");
            assertThat(editor.lenses("game.asm")).singleElement().asString().startsWith("2 as last built: proved");
            editor.type("game.asm", "    org $8000|" + Game.ROUTINE.replace("add", "addd"));
            assertThat(editor.marks("game.asm")).anyMatch(mark -> mark.startsWith("Warning 3 "));
            assertThat(editor.status().text()).isEqualTo("1 proved as last built");
            editor.type("game.asm", "    org $8000|" + Game.WRONG);
            assertThat(editor.lenses("game.asm")).isEmpty();
            assertThat(editor.marks("game.asm"))
                    .singleElement()
                    .asString()
                    .startsWith("Warning 2 game.bin has other bytes");
            Files.write(root.resolve("game.bin"), HexFormat.of().parseHex("80d03efec9"));
            editor.until(() -> editor.marksNow("game.asm").toString().startsWith("[Error 5 move: wrong result"));
        }
    }

    @Test
    void aVerdictIsNotLentToAnotherRoutineOfItsName() throws IOException {
        write(
                root.resolve("game.asm"),
                "    ifdef FAST|" + Game.ROUTINE + "|    else|" + Game.WRONG
                        + "|    endif|    module other|Main:|    call Move|    ret|" + Game.WRONG + "|    endmodule");
        write(root.resolve("main.contract"), "contract main|entry other.Main|clobbers af|limit cycles 99");
        write(
                root.resolve("z80check.toml"),
                "dialect = 'sjasmplus'|" + Game.PROJECT.replace("move.", "main.") + "|" + Game.PROJECT
                        + "|define = 'FAST'");
        try (Typist editor = new Typist(root)) {
            editor.open("game.asm");
            editor.until(() -> editor.status().text().equals("2 proved"));
            assertThat(editor.lenses("game.asm")).first().asString().startsWith("8 no contract");
            assertThat(editor.hover("game.asm", 8, 1)).doesNotContain("PROVED");
            assertThat(editor.hover("game.asm", 16, 11)).startsWith("other.Move (z80): no contract");
        }
    }
}
