package org.z80check.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What depends on the process: its folder, and its native libraries. */
@Tag("slow")
class ProcessTest {
    @TempDir
    Path folder;

    @Test
    void whereZ3CannotLoadCheckStillFuzzesAndSaysSo() throws Exception {
        String output = run(
                "-Djava.io.tmpdir=" + folder.resolve("absent"),
                Main.class.getName(),
                "check",
                Desk.example("collision/saturating.asm"),
                "--cases",
                "1000");
        assertThat(output).contains("PASSED", "Z3 needs a temporary folder");
    }

    @Test
    void aFileThatTheProjectListsGetsItsContract() throws Exception {
        Desk desk = new Desk(folder);
        desk.routine("input x: u8 in a;;output y: u8 in a;;expect y = x", "ret");
        desk.write("z80check.toml", "[[routine]]\nname = 'same'\nfile = 'routine.asm'\ncontract = 'routine.contract'");
        assertThat(run(Main.class.getName(), "prove", "./routine.asm")).contains("PROVED  same keeps contract sample");
    }

    @Test
    void theNextRunClearsWhatAKilledOneLeft() throws Exception {
        Path temporary = Files.createDirectory(folder.resolve("tmp"));
        String number = "1234567890123456789";
        List<String> others = List.of(
                "turnkey1" + number + "/libother.so",
                "z80check-fuzz-nightly/lock",
                "z80check-fuzz-2" + number + "/mine.asm");
        List<String> left = List.of(
                "turnkey" + number + "/libz3.so",
                "z80check-unpacking-" + number + "/lock",
                "z80check-fuzz-" + number + "/lock");
        for (String name : Stream.concat(others.stream(), left.stream()).toList()) {
            Path parent = Files.createDirectories(temporary.resolve(name).getParent());
            Files.createFile(temporary.resolve(name));
            Files.setLastModifiedTime(parent, FileTime.fromMillis(0));
        }
        Path live = Files.createDirectory(temporary.resolve("z80check-fuzz-3" + number));
        try (FileChannel lock =
                FileChannel.open(live.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            lock.lock();
            run("-Djava.io.tmpdir=" + temporary, Main.class.getName(), "contracts");
        }
        assertThat(live).exists();
        assertThat(others).allMatch(name -> Files.exists(temporary.resolve(name)));
        assertThat(left).noneMatch(name -> Files.exists(temporary.resolve(name).getParent()));
    }

    private String run(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
