package org.z80check.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Small routines whose verdicts were worked out from the instruction set. Fuzzing and proof must each reach them alone. */
class VerdictsTest {
    @TempDir
    Path folder;

    static Stream<Arguments> routines() throws IOException {
        return read("verdicts.txt");
    }

    /** Each row has a title, a contract, a source and what is wanted of it. */
    static Stream<Arguments> read(String resource) throws IOException {
        try (InputStream in = VerdictsTest.class.getResourceAsStream(resource)) {
            List<Arguments> rows = new ArrayList<>();
            String title = "";
            String contract = "";
            for (String line : new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(text -> !text.isBlank() && !text.startsWith("//"))
                    .toList()) {
                if (line.startsWith("#")) {
                    title = line.substring(1).strip();
                    contract = "";
                } else if (line.contains(" => ")) {
                    String[] parts = line.split(" => ");
                    rows.add(Arguments.of(title, contract, parts[0], parts[1]));
                } else {
                    contract += line + ";;";
                }
            }
            return rows.stream();
        }
    }

    @ParameterizedTest(name = "{0}: {2}")
    @MethodSource("routines")
    void proofReachesTheVerdict(String title, String contract, String source, String wanted) throws IOException {
        Desk desk = new Desk(folder);
        expect(
                desk.run("prove", desk.routine(contract, source), "--threads", "2"),
                wanted,
                "prove " + title + ": " + source);
    }

    @ParameterizedTest(name = "{0}: {2}")
    @MethodSource("routines")
    void randomCasesReachIt(String title, String contract, String source, String wanted) throws IOException {
        Desk desk = new Desk(folder);
        expect(
                desk.run("check", desk.routine(contract, source), "--engine", "random", "--cases", "20000"),
                wanted.replaceAll("^(proved.*|unknown)", "passed"),
                "check " + title + ": " + source);
    }

    private void expect(Desk.Ended ended, String wanted, String what) throws IOException {
        Golden.VERDICTS.check(what, ended.json(), folder);
        if (wanted.startsWith("error ")) {
            assertThat(ended.err()).as(what).contains(wanted.substring("error ".length()));
            assertThat(ended.exitCode()).isEqualTo(2);
            return;
        }
        String[] parts = wanted.split(" in ");
        assertThat(ended.outcome()).as(what + "\n" + ended.out()).isEqualTo(parts[0]);
        assertThat(ended.exitCode())
                .isEqualTo(parts[0].matches("proved|passed") ? 0 : parts[0].equals("unknown") ? 3 : 1);
        if (parts.length > 1) {
            JsonObject cycles = ended.result().getAsJsonObject("cycles");
            assertThat(cycles.get("min") + ".." + cycles.get("max") + " " + cycles.get("exact"))
                    .as(what)
                    .isEqualTo(parts[1] + " true");
        }
    }
}
