package org.z80check.spec.language;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.z80check.base.InputException;

/** Any text gives a contract or a located error. Jazzer ends its JVM, so it runs in a child. */
public class ContractFuzzTest {
    public static void fuzzerTestOneInput(byte[] data) {
        try {
            ContractLoader.parse("fuzz.contract", new String(data, UTF_8), ContractRequest.of("fuzz"));
        } catch (InputException e) {
            if (e.location().file().isEmpty() || e.problem().isEmpty()) {
                throw new AssertionError("an error with no place or cause", e);
            }
        }
    }

    @Test
    void survivesASeededCampaign(@TempDir Path folder) throws IOException, InterruptedException {
        Path corpus = Files.createDirectory(folder.resolve("corpus"));
        for (String name : List.of("collision", "collision-list", "move-and-revert")) {
            Files.writeString(corpus.resolve(name), Catalogue.text(name).replaceAll(" *//.*", ""));
        }
        List<String> examples = LanguageDocsTest.examples().toList();
        for (int i = 0; i < examples.size(); i++) {
            Files.writeString(corpus.resolve("example" + i), examples.get(i));
        }
        Path log = folder.resolve("log");
        int runs = Integer.getInteger("z80check.fuzzRuns", 5000);
        Process jazzer = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-Djdk.attach.allowAttachSelf=true",
                        "-Djava.io.tmpdir=" + folder,
                        "-cp",
                        System.getProperty("java.class.path"),
                        "com.code_intelligence.jazzer.Jazzer",
                        "--target_class=" + ContractFuzzTest.class.getName(),
                        "--instrumentation_includes=org.z80check.spec.language.**",
                        "--custom_hook_includes=org.z80check.spec.language.syntax.**",
                        "-seed=1",
                        "-timeout=60",
                        "-runs=" + runs,
                        corpus.toString())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        int exit = jazzer.waitFor();
        assertThat(Files.readString(log, StandardCharsets.ISO_8859_1)).contains("Done " + runs + " runs");
        assertThat(exit).isZero();
    }
}
