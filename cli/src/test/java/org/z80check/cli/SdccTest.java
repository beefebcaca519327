package org.z80check.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the manual's table of SDCC's conventions to what the compiler does. */
class SdccTest {
    private static final Pattern ROW = Pattern.compile("\\| (byte|word), (byte|word) \\| (.*) \\| (.*) \\|");
    private static final Pattern RESULTS = Pattern.compile("\\| the result: (byte|word) \\| (.*) \\| (.*) \\|");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"z80,0", "sm83,1"})
    void eachRowIsProvedOfCompiledCode(String cpu, int column) throws IOException, InterruptedException {
        assumeTrue(
                Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                        .anyMatch(each -> new File(each, "sdcc").canExecute()),
                "sdcc is not installed");
        String manual = Files.readString(Sandbox.ROOT.resolve("docs/toolchains.md"));
        List<MatchResult> rows = ROW.matcher(manual).results().toList();
        List<MatchResult> results = RESULTS.matcher(manual).results().toList();
        assertThat(rows).hasSize(4);
        assertThat(results).hasSize(2);
        Desk desk = new Desk(folder);
        for (int i = 0; i < rows.size(); i++) {
            MatchResult row = rows.get(i);
            MatchResult result = results.get(i % 2);
            desk.write(
                    "f.c",
                    "typedef unsigned char byte; typedef unsigned word;\n%s f(%s p, %s q) { return p - q; }\nvoid main(void) {}\n"
                            .formatted(result.group(1), row.group(1), row.group(2)));
            Process sdcc = new ProcessBuilder("sdcc", "-m" + cpu, "--debug", "f.c")
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
            String said = new String(sdcc.getInputStream().readAllBytes(), UTF_8);
            assertThat(sdcc.waitFor()).as(said).isZero();
            String[] places = row.group(3 + column).replace("`", "").split(", ", -1);
            String contract = String.join(
                    "\n",
                    "contract f",
                    "entry _f",
                    "cpu " + cpu,
                    "clobbers af, bc, de, hl",
                    "input p: " + type(row.group(1)) + " " + places[0],
                    "input q: " + type(row.group(2)) + " " + places[1],
                    places.length > 2 ? places[2] : "",
                    "output y: " + type(result.group(1)) + " "
                            + result.group(2 + column).replace("`", ""),
                    "expect y = " + type(result.group(1)) + "(p - q)");
            assertThat(desk.run(
                                    "prove",
                                    List.of(
                                            folder.resolve("f.ihx").toString(),
                                            "--contract",
                                            desk.write("f.contract", contract)))
                            .outcome())
                    .as(contract)
                    .isEqualTo("proved");
        }
    }

    private static String type(String size) {
        return size.equals("byte") ? "u8" : "u16";
    }
}
