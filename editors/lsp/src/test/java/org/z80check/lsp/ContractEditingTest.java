package org.z80check.lsp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.z80check.lsp.Typist.write;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class ContractEditingTest extends InGameFolder {

    @Test
    void aFaultIsMarkedAndAnEditChangesTheVerdict() throws IOException {

        try (Typist editor = new Typist(root)) {
            editor.open("move.contract");
            editor.type("move.contract", Game.CONTRACT.replace("+ speed", "+ sped"));
            assertThat(editor.marks("move.contract"))
                    .singleElement()
                    .asString()
                    .startsWith("Error 7 ")
                    .contains("`speed`");
            editor.type("move.contract", Game.CONTRACT.replace("255", "200"));
            assertThat(editor.marks("move.contract")).isEmpty();
            assertThat(editor.status().text()).isEqualTo("1 failed");
        }
    }

    @Test
    void inAContractWithNoProgramOnlyAnUnknownNameIsInDoubt() throws IOException {
        write(root.resolve("new.contract"), "contract fresh|imput x: u8");
        try (Typist editor = new Typist(root)) {
            editor.open("new.contract");
            assertThat(editor.marks("new.contract"))
                    .singleElement()
                    .asString()
                    .startsWith("Error 2 ")
                    .contains("`input`");
            editor.type("new.contract", "contract fresh|limit cycles MOST");
            assertThat(editor.marks("new.contract")).singleElement().asString().startsWith("Information 2 ");
        }
    }

    @Test
    void completionFitsThePlace() throws IOException {
        write(root.resolve("game.asm"), "TOP_SPEED equ 8|" + Game.ROUTINE);
        try (Typist editor = new Typist(root)) {
            editor.open("move.contract");
            editor.open("game.asm");
            editor.type(
                    "move.contract", "contract move extends point-|entry M|inp|limit |require x < TO|input x: u8 in a");
            assertThat(editor.completions("move.contract", 1, 29))
                    .contains("point-box", "collision")
                    .doesNotContain("input");
            assertThat(editor.completions("move.contract", 2, 8)).containsExactly("Move");
            assertThat(editor.completions("move.contract", 3, 4))
                    .contains("input")
                    .doesNotContain("Move");
            assertThat(editor.completions("move.contract", 4, 7)).containsExactly("cycles", "stack", "size");
            assertThat(editor.completions("move.contract", 5, 15)).contains("TOP_SPEED", "x", "min");
            editor.type("move.contract", "contract move extends collision|place p");
            assertThat(editor.completions("move.contract", 2, 8)).contains("p1", "p2");
            assertThat(editor.completions("game.asm", 3, 6)).isEmpty();
        }
    }

    @Test
    void namesLeadToTheirDefinitions() throws IOException {
        write(root.resolve("game.asm"), "    include \"limits.inc\"|" + Game.ROUTINE);
        write(root.resolve("limits.inc"), "; Limits|TOP equ $20");
        write(root.resolve("base.contract"), Game.CONTRACT);
        write(
                root.resolve("move.contract"),
                "contract fast extends base.contract|entry Move|require any(i in 0..TOP: speed == i) // Move");
        try (Typist editor = new Typist(root)) {
            editor.open("move.contract");
            assertThat(editor.definitions("move.contract", 1, 25)).containsExactly("base.contract:1");
            assertThat(editor.definitions("move.contract", 2, 8)).containsExactly("game.asm:2");
            assertThat(editor.definitions("move.contract", 3, 22)).containsExactly("limits.inc:2");
            assertThat(editor.definitions("move.contract", 3, 27)).containsExactly("base.contract:4");
            assertThat(editor.definitions("move.contract", 3, 42)).isEmpty();
            assertThat(editor.hover("move.contract", 3, 22)).isEqualTo("TOP: constant = 32 ($20), in limits.inc");
            assertThat(editor.hover("move.contract", 3, 27)).isEqualTo("input speed: u8 in b");
            assertThat(editor.hover("move.contract", 3, 2)).startsWith("require CONDITION");
            assertThat(editor.hover("move.contract", 3, 10)).startsWith("any(");
        }
    }
}
