package org.z80check.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.z80check.base.Stop;
import org.z80check.base.Threads;

class WatchTest {
    private static final String END = "Ctrl-C ends it.";
    private static final String ROUTINES = """
            [[routine]]
            name = "first"
            file = "first.asm"
            contract = "one.contract"
            [[routine]]
            name = "second"
            file = "second.asm"
            contract = "two.contract"
            """;

    @TempDir
    Path folder;

    private final StringWriter text = new StringWriter();
    private final Console console = new Console(new PrintWriter(text), new PrintWriter(text), false, false);
    private CompletableFuture<Integer> exitCode;
    private int seen;

    @BeforeEach
    void project() throws IOException {
        save("first.asm", " include \"value.inc\"\nget: ld a,VALUE\n ret\n");
        save("value.inc", "VALUE equ 1\n");
        save("second.asm", "get: ld a,2\n ret\n");
        save("one.contract", contract("one", 1));
        save("base.contract", contract("base", 2));
        save("two.contract", "contract two extends base.contract\n");
        save("z80check.toml", ROUTINES);
    }

    @AfterEach
    void stop() {
        console.stop().request();
        exitCode.join();
    }

    @Test
    void onlyWhatASavedFileAffectsIsCheckedAgain() throws IOException {
        watch("--json", folder.resolve("report.json").toString());
        assertThat(nextRun()).contains("first keeps", "second keeps", "Watching: 2 proved");
        save("value.inc", "VALUE equ 3\n");
        assertThat(nextRun())
                .contains("first breaks", "got 3", "1 failed (first), 1 proved")
                .doesNotContain("second");
        assertThat(folder.resolve("report.json")).content().contains("\"failed\"", "\"second\"");
        save("value.inc", "VALUE equ 1\n");
        assertThat(nextRun()).contains("first keeps").doesNotContain("second");
        save("base.contract", contract("base", 5));
        assertThat(nextRun()).contains("second breaks").doesNotContain("first");
        console.stop().request();
        assertThat(exitCode.join()).isOne();
    }

    @Test
    void itGoesOnPastMissingAndBrokenFiles() throws IOException {
        Files.delete(folder.resolve("value.inc"));
        watch();
        assertThat(nextRun()).contains("1 unusable (first), 1 proved");
        save("value.inc", "VALUE equ 1\n");
        assertThat(nextRun()).contains("Watching: 2 proved");
        save("z80check.toml", "[[routine");
        assertThat(nextRun()).contains("z80check.toml:1", "nothing could be checked");
        save("z80check.toml", ROUTINES.replace("two.contract", "one.contract"));
        assertThat(nextRun()).contains("second breaks contract one");
    }

    @Test
    void aBuildRunsForAFileThatOnlyItReadsEvenIfThatIsSavedMeanwhile() throws IOException {
        save("value.s", "VALUE equ 1\n");
        save("later", "VALUE equ 4\n");
        // The first build stands in for a user who saves once it has read the file.
        save(
                "z80check.toml",
                "build = 'cp value.s value.out; [ ! -f later ] || { cat later >value.s; rm later; }; echo ran >>builds.txt'\n"
                        + ROUTINES);
        save("first.asm", " include \"value.out\"\nget: ld a,VALUE\n ret\n");
        watch();
        assertThat(nextRun()).contains("Watching: 2 proved");
        assertThat(nextRun()).contains("got 4").doesNotContain("second");
        save("value.s", "VALUE equ 5\n");
        assertThat(nextRun()).contains("got 5");
        LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
        assertThat(Files.readAllLines(folder.resolve("builds.txt"))).hasSize(3);
    }

    @Test
    void itSavesNoBaseline() {
        watch("--save-baseline", folder.resolve("costs.json").toString());
        assertThat(exitCode.join()).isEqualTo(Main.UNUSABLE_INPUT);
        assertThat(text.toString()).contains("--save-baseline: with --watch");
    }

    private static String contract(String name, int value) {
        return "contract " + name + "\nentry get\noutput value: u8 in a\nexpect value = " + value + "\n";
    }

    /** As many editors do: it writes another file, and renames that. */
    private void save(String name, String content) throws IOException {
        Files.move(
                Files.writeString(folder.resolve(".draft"), content),
                folder.resolve(name),
                StandardCopyOption.REPLACE_EXISTING);
    }

    private void watch(String... flags) {
        String[] words = Stream.concat(
                        Stream.of(
                                "check",
                                "--watch",
                                folder.resolve("z80check.toml").toString()),
                        Stream.of(flags))
                .toArray(String[]::new);
        exitCode = CompletableFuture.supplyAsync(() -> Main.run(console, words), Threads.POOL);
    }

    private String nextRun() {
        Stop deadline = Stop.onRequest().orAfter(Duration.ofMinutes(2));
        while (text.getBuffer().indexOf(END, seen) < 0) {
            assertThat(deadline.isDue() || exitCode.isDone())
                    .as("waiting after %s", text)
                    .isFalse();
            LockSupport.parkNanos(10_000_000);
        }
        String run = text.getBuffer().substring(seen, text.getBuffer().indexOf(END, seen) + END.length());
        seen += run.length();
        return run;
    }
}
