package org.z80check.lsp;

import java.io.IOException;
import java.nio.file.Path;

/** A project with one routine, which adds and stops at 255. */
final class Game {
    static final String ROUTINE = "Move:|    add a,b|    ret nc|    ld a,255|    ret";
    static final String WRONG = ROUTINE.replace("255", "254");
    static final String CONTRACT =
            "contract move|entry Move|input x: u8 in a|input speed: u8 in b|output moved: u8 in a|clobbers f|expect moved = min(x + speed, 255)";
    static final String PROJECT = "[[routine]]|file = 'game.asm'|contract = 'move.contract'";

    private Game() {}

    static void writeIn(Path folder) throws IOException {
        Typist.write(folder.resolve("game.asm"), ROUTINE);
        Typist.write(folder.resolve("move.contract"), CONTRACT);
        Typist.write(folder.resolve("z80check.toml"), PROJECT);
    }
}
