package org.z80check.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.z80check.corpus.Archive;

/** How {@code z80check fuzz} ends, as a process of its own. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(value = 5, unit = TimeUnit.MINUTES)
@Tag("slow")
class FuzzProcessTest {
    @TempDir
    Path folder;

    private final List<ProcessHandle> started = new ArrayList<>();

    @AfterEach
    void endAll() {
        started.forEach(ProcessHandle::destroyForcibly);
    }

    private Process start(String classPath, String... flags) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:-UsePerfData",
                "-Djava.io.tmpdir=" + Files.createDirectory(folder.resolve("temp files")),
                "-cp",
                classPath,
                Main.class.getName(),
                "fuzz",
                Sandbox.routine("first-draft.asm"),
                "--threads",
                "1",
                "--json",
                "result.json"));
        command.addAll(List.of(flags));
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile())
                .start();
        started.add(process.toHandle());
        return process;
    }

    /** Waits until it has saved coverage inputs, and gives its worker. */
    private ProcessHandle awaitFuzzing(Process process) throws InterruptedException {
        while (!Files.exists(folder.resolve("counterexamples/collision/coverage"))) {
            assertThat(process.isAlive()).isTrue();
            Thread.sleep(50);
        }
        ProcessHandle worker = process.children().findFirst().orElseThrow();
        started.add(worker);
        return worker;
    }

    @Test
    void aSignalStillWritesTheReportsAndLeavesNothingBehind() throws Exception {
        Process process = start(System.getProperty("java.class.path"));
        ProcessHandle worker = awaitFuzzing(process);
        // A terminal signals the whole process group.
        worker.destroy();
        process.toHandle().destroy();
        assertThat(process.waitFor()).isEqualTo(1);
        assertThat(folder.resolve("result.json"))
                .content()
                .contains("touching-edges")
                .doesNotContain("stopped early");
        assertThat(worker.isAlive()).isFalse();
        assertThat(folder.resolve("temp files")).isEmptyDirectory();
    }

    @Test
    void aKilledRunHasStoredItsFindingsAndItsWorkerTidiesUp() throws Exception {
        Process process = start(System.getProperty("java.class.path"));
        awaitFuzzing(process);
        process.destroyForcibly().waitFor();
        while (folder.resolve("temp files").toFile().list().length > 0) {
            Thread.sleep(50);
        }
        assertThat(new Archive(folder.resolve("counterexamples"))
                        .shelf("collision")
                        .entries()
                        .size())
                .isEqualTo(3);
    }

    @Test
    void saysSoWhereJazzerCannotRun() throws Exception {
        String without = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(jar -> !jar.contains("code-intelligence"))
                .collect(Collectors.joining(File.pathSeparator));
        assertThat(start(without, "--cases", "5000").waitFor()).isEqualTo(1);
        assertThat(folder.resolve("output")).content().contains("Jazzer cannot run here", "in 3 ways");
        assertThat(folder.resolve("temp files")).isEmptyDirectory();
    }
}
