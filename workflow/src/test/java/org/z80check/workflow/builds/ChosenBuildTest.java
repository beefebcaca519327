package org.z80check.workflow.builds;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.z80check.base.Location;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.program.Companions;
import org.z80check.emulator.program.ReadOptions;
import org.z80check.spec.language.ContractRequest;
import org.z80check.workflow.job.Job;
import org.z80check.workflow.project.BuildCommand;

class ChosenBuildTest {
    private static final ChosenBuild LISTED = new ChosenBuild(
            job("game.bin", Cpu.Z80, "pasmo", Optional.of(Path.of("game.sym")), 0x8000),
            Optional.of(Path.of("z80check.toml")),
            Optional.of(new BuildCommand("make", Path.of("."), Location.of("z80check.toml"))),
            Path.of("archive"));

    @Test
    void aSavedCopyIsReadAsTheProjectsBuildIsButNotWithItsSymbolsOrCommand() {
        assertThat(unlisted(Job.of(Path.of("old.bin"))).like(LISTED))
                .isEqualTo(unlisted(job("old.bin", Cpu.Z80, "pasmo", Optional.empty(), 0x8000)));
    }

    @Test
    void aBuildKeepsWhatItStates() {
        ChosenBuild other = unlisted(job("old.bin", Cpu.SM83, "rgbds", Optional.of(Path.of("old.sym")), 0));
        assertThat(other.like(LISTED)).isEqualTo(other);
        assertThat(LISTED.like(other)).isEqualTo(LISTED);
    }

    @Test
    void aSavedCopyIsReadWithTheFilesThatWereSavedWithIt(@TempDir Path folder) throws IOException {
        Path project = Files.writeString(folder.resolve("z80check.toml"), """
                file = "src/main.asm"
                source = ["src/saved.asm", "src/unsaved.asm"]
                include = ["inc"]
                define = ["FAST"]
                """);
        Files.createDirectories(folder.resolve("old/inc"));
        Files.createFile(Files.createDirectory(folder.resolve("old/src")).resolve("saved.asm"));
        ChosenBuild copy = unlisted(Job.of(folder.resolve("old/src/main.asm")))
                .like(ChosenBuild.of(Optional.of(project), job -> job));
        Companions companions = copy.job().reading().companions();
        assertThat(companions.paths().collect(path -> folder.relativize(path)))
                .containsExactly(Path.of("old/src/saved.asm"), Path.of("src/unsaved.asm"), Path.of("old/inc"));
        assertThat(companions.defines()).containsExactly("FAST");
    }

    private static ChosenBuild unlisted(Job job) {
        return new ChosenBuild(job, Optional.empty(), Optional.empty(), Path.of("elsewhere"));
    }

    private static Job job(String file, Cpu cpu, String dialect, Optional<Path> symbols, int origin) {
        return new Job(
                file,
                Path.of(file),
                ContractRequest.of(Job.DEFAULT_CONTRACT),
                new ReadOptions(
                        Optional.of(cpu), Optional.of(dialect), symbols, OptionalInt.of(origin), Companions.NONE));
    }

    @Test
    void aFileIsReadAsTheProjectInItsOwnFolderSays(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("z80check.toml"), "file = \"main.asm\"\ndefine = [\"FAST\"]\n");
        Path main = Files.createFile(folder.resolve("main.asm"));
        assertThat(ChosenBuild.of(Optional.of(main), job -> job)
                        .job()
                        .reading()
                        .companions()
                        .defines())
                .containsExactly("FAST");
    }
}
