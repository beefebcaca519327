package org.z80check.corpus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.Jazzer;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.z80check.base.InputException;

/** Jazzer mutates a stored case, guided by the coverage of the reader and of Gson. */
public class CaseReaderFuzzTest {
    private static final int RUNS = 10_000;

    /** Any bytes are either refused clearly, or make a case that survives being written and read again. */
    public static final class Target {
        private Target() {}

        public static void fuzzerTestOneInput(byte[] bytes) {
            StoredCase stored;
            try {
                stored = CaseReader.parse("case.json", bytes);
            } catch (InputException e) {
                if (!e.location().file().equals("case.json")) {
                    throw e;
                }
                return;
            }
            if (!CaseReader.parse("again.json", CaseWriter.text(stored).getBytes(UTF_8))
                    .equals(stored)) {
                throw new AssertionError("it changed on the way: " + stored);
            }
        }
    }

    @Test
    void noFileCrashesTheReader(@TempDir Path folder) throws Exception {
        Path inputs = Files.createDirectory(folder.resolve("inputs"));
        Files.writeString(inputs.resolve("released"), Samples.RELEASED);
        Files.writeString(
                inputs.resolve("short"), "{\"format\":1,\"contract\":{\"name\":\"a\"},\"inputs\":{\"\\u0078\":1}}");
        List<String> command = Samples.java(
                Jazzer.class,
                "--target_class=" + Target.class.getName(),
                "--instrumentation_includes=org.z80check.corpus.**" + File.pathSeparator + "com.google.gson.stream.**",
                "--custom_hook_includes=org.z80check.corpus.**",
                "-seed=1",
                "-runs=" + RUNS,
                inputs.toString());
        command.add(1, "-Djava.io.tmpdir=" + folder);
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        assertThat(output).contains("Done " + RUNS + " runs", "NEW");
    }
}
