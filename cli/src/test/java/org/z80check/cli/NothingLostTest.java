package org.z80check.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NothingLostTest {
    private static final String HALF = "input x: u8 in a;;output y: u8 in a;;clobbers f;;expect y = x / 2";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "--html,routine.asm",
        "--lcov,routine.contract",
        "--sarif,empty.inc",
        "--junit,other.asm",
        "--html,link.html",
        "--save-baseline,other.asm",
        "--html,report.json",
        "--html,new/../routine.asm"
    })
    void noFileOfTheUsersIsReplaced(String flag, String name) throws IOException {
        Desk desk = new Desk(folder);
        desk.write("empty.inc", "");
        desk.write("other.asm", " nop");
        List<String> routine = desk.routine(HALF, "include \"empty.inc\";;srl a;;ret");
        Files.createSymbolicLink(folder.resolve("link.html"), folder.resolve("routine.asm"));
        Map<Path, String> before = contents();
        Desk.Ended ended = desk.run("check", routine, flag, folder.resolve(name).toString());
        assertThat(ended.exitCode()).as(ended.err()).isEqualTo(2);
        assertThat(ended.out()).isEmpty();
        assertThat(contents()).isEqualTo(before);
    }

    @Test
    void aReportReplacesAnEarlierOne() throws IOException {
        Desk desk = new Desk(folder);
        String page = desk.write("page.html", "");
        assertThat(desk.run("prove", desk.routine(HALF, "sra a;;ret"), "--html", page)
                        .exitCode())
                .isEqualTo(1);
        assertThat(desk.run("prove", desk.routine(HALF, "srl a;;ret"), "--html", page)
                        .exitCode())
                .isZero();
        assertThat(Path.of(page)).content().contains("for every input");
    }

    @Test
    void storedCasesFollowARenamingOrAreMissedAloud() throws IOException {
        Sandbox box = new Sandbox(folder);
        String routine = box.write("half.asm", "half: sra a\n ret");
        String text = "contract %s\nentry half\ninput %s\noutput y: u8 in a\nclobbers f\nexpect y = %s / 2";
        String contract = box.write("half.contract", text.formatted("half", "x: u8 in a", "x"));
        box.run("check", routine, "--contract", contract);
        box.write("half.contract", text.formatted("halve", "speed: u8 in a", "speed"));
        Sandbox.Run renamed = box.run("replay", routine, "--contract", contract);
        assertThat(renamed.findings().get(0).get("inputs").toString()).isEqualTo("{\"speed\":128}");
        assertThat(renamed.text()).contains("was called half", "new names");
        box.write("half.contract", text.formatted("halve", "speed: u8 in b", "speed"));
        assertThat(box.run("check", routine, "--contract", contract).text())
                .containsPattern("Warning: .* no longer fits");
        Files.delete(Path.of(contract));
        String moved = box.write("moved.contract", text.formatted("moved", "n: u8 in a", "n"));
        assertThat(box.run("check", routine, "--contract", moved).text()).containsPattern("Warning: .* file has gone");
    }

    @Test
    void anExactBaselineDoesNotFallSilent() throws IOException {
        Desk desk = new Desk(folder);
        String baseline = folder.resolve("costs.json").toString();
        desk.run("prove", desk.routine(HALF, "srl a;;ret"), "--save-baseline", baseline);
        List<String> sampled = new ArrayList<>(desk.routine(HALF, "srl a;;ret"));
        sampled.addAll(List.of("--engine", "random", "--cases", "100"));
        assertThat(desk.run("check", sampled, "--baseline", baseline).out())
                .containsPattern("Warning: .*18 T-states are exact");
        assertThat(desk.run("check", sampled, "--save-baseline", baseline).out())
                .containsPattern("Warning: .*keeps its exact 18");
        desk.routine(HALF, "nop;;srl a;;ret");
        assertThat(desk.run("check", sampled, "--save-baseline", baseline).err())
                .contains("nothing was saved");
        assertThat(Path.of(baseline)).content().contains("\"worstCycles\": 18", "\"bytes\": 3");
    }

    private Map<Path, String> contents() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(Files::isRegularFile)
                    .collect(Collectors.toMap(file -> file, file -> contentOf(file.toFile())));
        }
    }
}
