package org.z80check.lsp;

/** A project with one routine, which adds and stops at 255. */
final class Game {
    static final String ROUTINE = "Move:|    add a,b|    ret nc|    ld a,255|    ret";
    static final String WRONG = ROUTINE.replace("255", "254");
    static final String CONTRACT =
            "contract move|entry Move|input x: u8 in a|input speed: u8 in b|output moved: u8 in a|clobbers f|expect moved = min(x + speed, 255)";
    static final String PROJECT = "[[routine]]|file = 'game.asm'|contract = 'move.contract'";

    private Game() {}
}
