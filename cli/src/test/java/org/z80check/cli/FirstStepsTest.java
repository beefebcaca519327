package org.z80check.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the manual's first page to what the commands print. */
class FirstStepsTest {
    @TempDir
    Path folder;

    @Test
    void theGameIsSurveyedAndFailsAndIsProvedAsThePageShows() throws IOException {
        String page = Files.readString(Sandbox.ROOT.resolve("docs/first-steps.md"));
        Sandbox sandbox = new Sandbox(folder);
        String game = sandbox.write("game.asm", block(page, "asm"));
        String contract = sandbox.write("Distance.contract", block(page, "contract"));
        assertThat(page)
                .contains(line(sandbox.run("survey", game), "Update"), line(sandbox.run("survey", game), "Distance"));
        Sandbox.Run failed = sandbox.run("check", game, "--contract", contract);
        assertThat(page).contains(line(failed, "1. "), line(failed, "first = "));
        sandbox.write("game.asm", block(page, "asm").replace("jp p", "jp nc"));
        assertThat(sandbox.run("check", game, "--contract", contract).text()).startsWith("PROVED");
    }

    private static String block(String page, String language) {
        return StringUtils.substringBetween(page, "```" + language + "\n", "```");
    }

    private static String line(Sandbox.Run run, String start) {
        return run.text()
                .lines()
                .map(String::strip)
                .filter(line -> line.startsWith(start))
                .findFirst()
                .orElseThrow();
    }
}
