package org.z80check.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InitCommandTest {
    @ParameterizedTest
    @CsvSource({
        "game.asm,game.asm",
        "game.asm:Player.move,game.asm",
        "C:\\games\\game.asm,C:\\games\\game.asm",
        "C:game.asm,C:game.asm",
        "C:\\games\\game.asm:Move,C:\\games\\game.asm",
        "old:new/game.asm,old:new/game.asm"
    })
    void aLabelFollowsTheLastColon(String target, String file) {
        assertThat(target.substring(0, InitCommand.endOfFile(target))).isEqualTo(file);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aFileKeepsItsOwnColon(@TempDir Path folder) throws IOException {
        String file = Files.createFile(folder.resolve("take:2.asm")).toString();
        assertThat(InitCommand.endOfFile(file)).isEqualTo(file.length());
        assertThat(InitCommand.endOfFile(file + ":Move")).isEqualTo(file.length());
    }

    @Test
    void aContractThatStatesNoResultSaysSoAndIsNotOptimised(@TempDir Path folder) throws IOException {
        Sandbox sandbox = new Sandbox(folder);
        String game = sandbox.write("game.asm", "half: srl a\n ret\n");
        String contract = sandbox.write("half.contract", "contract half\nentry half\nclobbers af\nlimit cycles 100\n");
        assertThat(sandbox.run("check", game, "--contract", contract).text()).contains("PROVED", "states no result");
        Sandbox.Run refused = sandbox.run("optimize", game, "--contract", contract);
        assertThat(refused.exit()).isEqualTo(Main.UNUSABLE_INPUT);
        assertThat(refused.text()).contains("half.contract:1", "a bare `ret` would keep it");
    }
}
