package org.z80check.lsp;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a folder that holds the {@link Game}. */
abstract class InGameFolder {
    @TempDir
    Path root;

    @BeforeEach
    void writeGame() throws IOException {
        Typist.write(root.resolve("game.asm"), Game.ROUTINE);
        Typist.write(root.resolve("move.contract"), Game.CONTRACT);
        Typist.write(root.resolve("z80check.toml"), Game.PROJECT);
    }
}
