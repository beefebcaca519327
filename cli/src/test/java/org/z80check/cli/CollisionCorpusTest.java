package org.z80check.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The checked-in corpus catches each faulty routine, and lets each right one by, on both CPUs. */
class CollisionCorpusTest {
    private static final Path CORPUS = Sandbox.ROOT.resolve("corpus/counterexamples");

    private Sandbox box;

    @BeforeEach
    void copy(@TempDir Path folder) throws IOException {
        box = new Sandbox(folder);
        assertThat(box.run("corpus", "merge", CORPUS.toString()).exit()).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "clears-hitbox.asm, clobbered-memory", "clobbers-c.asm, clobbered-register", "entry-carry.asm, wrong-result",
        "first-draft.asm, wrong-result", "low-byte-index.asm, wrong-result", "needle.asm, wrong-result",
        "neighbours.asm, wrong-result", "one-past-scratch.asm, stray-write", "spins.asm, timeout",
        "strict.asm, wrong-result", "unbalanced.asm, bad-return", "wrapping.asm, wrong-result"
    })
    void catches(String routine, String kind) throws IOException {
        for (String cpu : List.of("z80", "sm83")) {
            assertThat(box.run("replay", Sandbox.routine(routine), "--cpu", cpu).findings())
                    .as(cpu)
                    .anyMatch(finding -> finding.get("kind").getAsString().equals(kind));
        }
    }

    @ParameterizedTest
    @CsvSource({"saturating.asm, z80", "saturating.asm, sm83", "lazy.asm, z80", "lazy.asm, sm83"})
    void letsBy(String routine, String cpu) throws IOException {
        Sandbox.Run run = box.run(
                "replay",
                Sandbox.ROOT.resolve("examples/collision").resolve(routine).toString(),
                "--cpu",
                cpu);
        assertThat(run.exit()).as(run.text()).isZero();
        assertThat(run.cases()).isEqualTo(box.cases().size());
    }
}
