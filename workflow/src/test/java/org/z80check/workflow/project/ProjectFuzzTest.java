package org.z80check.workflow.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.z80check.base.InputException;
import org.z80check.base.UserFiles;

/** Jazzer mutates a project file, guided by the coverage of its reader. */
public class ProjectFuzzTest {
    private static final int RUNS = 4_000;

    /** Any bytes make a project, or an error in that file. */
    public static final class Target {
        private Target() {}

        public static void fuzzerTestOneInput(byte[] bytes) {
            try {
                ProjectFile.parse(Path.of("p.toml"), UserFiles.decode(bytes, "p.toml", "a project file"));
            } catch (InputException e) {
                if (!e.location().file().equals("p.toml")) {
                    throw e;
                }
            }
        }
    }

    @Test
    void noFileCrashesTheReader(@TempDir Path folder) throws Exception {
        Path inputs = Files.createDirectory(folder.resolve("inputs"));
        Files.writeString(inputs.resolve("sample"), """
                format = 1
                build = "make"
                set = { edges = "exclusive", hitboxes = 4 }
                [[routine]]
                file = 'a.bin'
                origin = 0x8000
                require = ["p1.x < 9"]
                place.p1.x = "b"
                packed = true
                """);
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Djava.io.tmpdir=" + folder,
                        "-cp",
                        System.getProperty("java.class.path"),
                        "com.code_intelligence.jazzer.Jazzer",
                        "--target_class=" + Target.class.getName(),
                        "--instrumentation_includes=org.z80check.workflow.project.**" + File.pathSeparator
                                + "org.tomlj.*",
                        "--custom_hook_includes=org.tomlj.*",
                        "-seed=1",
                        "-runs=" + RUNS,
                        inputs.toString())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        assertThat(output).contains("Done " + RUNS + " runs", "NEW");
    }
}
