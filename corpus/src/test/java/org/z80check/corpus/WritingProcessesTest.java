package org.z80check.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Real processes write to one archive, and are killed, race each other, or run out of room. */
@Tag("slow")
class WritingProcessesTest {
    @TempDir
    Path root;

    /** Stores the cases from one number up to another, and prints each number once its case is safe. */
    static final class Writer {
        private Writer() {}

        public static void main(String[] args) throws IOException {
            Shelf shelf = new Archive(Path.of(args[0])).shelf("sum");
            System.out.println("ready");
            System.in.read();
            for (long number = Long.parseLong(args[1]); number < Long.parseLong(args[2]); number++) {
                shelf.save(Samples.numbered(number));
                System.out.println(number);
            }
        }
    }

    private Process ready(List<String> prefix, long from, long to) throws IOException {
        List<String> command = new ArrayList<>(prefix);
        command.addAll(Samples.java(Writer.class, root.toString(), "" + from, "" + to));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        // The JVM may print a line of its own first.
        assertThat(process.inputReader().lines().anyMatch("ready"::equals)).isTrue();
        return process;
    }

    private List<Long> stored() {
        Shelf shelf = new Archive(root).shelf("sum");
        assertThat(shelf.unreadable().castToList()).isEmpty();
        return shelf.entries()
                .collect(entry -> entry.stored().values().inputs().getOnly().value())
                .toSortedList();
    }

    @Test
    void aKilledWriterLosesNothingAndLeavesNoHalfCase() throws Exception {
        List<Long> acknowledged = new ArrayList<>();
        for (int round = 1; round <= 4; round++) {
            Process process = ready(List.of(), round * 1_000_000L, Long.MAX_VALUE);
            try {
                process.getOutputStream().close();
                process.inputReader().lines().limit(7L * round).forEach(line -> acknowledged.add(Long.parseLong(line)));
                assertThat(process.isAlive()).isTrue();
            } finally {
                process.destroyForcibly().waitFor();
            }
            assertThat(stored()).containsAll(acknowledged);
        }
        assertThat(acknowledged).hasSize(70);
    }

    @Test
    void twoWritersAtOnceStoreEachCaseOnce() throws Exception {
        List<Process> both = List.of(ready(List.of(), 0, 150), ready(List.of(), 0, 200));
        for (Process process : both) {
            process.getOutputStream().close();
        }
        for (Process process : both) {
            List<String> output = process.inputReader().lines().toList();
            assertThat(process.waitFor()).as(output.toString()).isZero();
        }
        assertThat(stored()).isEqualTo(LongStream.range(0, 200).boxed().toList());
        assertThat(root.resolve("sum").toFile().list()).hasSize(200);
    }

    /** With a limit of 0 on the size of files, creating one works and writing to it fails, as on a full disk. */
    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aFullDiskIsReportedAndLeavesNothingBehind() throws Exception {
        new Archive(root).shelf("sum").save(Samples.numbered(0));
        Process process = ready(List.of("sh", "-c", "ulimit -f 0; exec \"$@\"", "sh"), 1, 2);
        process.getOutputStream().close();
        assertThat(process.inputReader().lines()).anyMatch(line -> line.contains("cannot store the case"));
        assertThat(process.waitFor()).isNotZero();
        assertThat(stored()).containsExactly(0L);
        assertThat(root.resolve("sum").toFile().list()).hasSize(1);
    }
}
