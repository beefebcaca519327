package org.z80check.toolchain;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The programs that turn {@code in.asm} into {@code out.bin}. */
record Commands(List<String> lines) {
    private static final int PATIENCE_SECONDS = 60;

    void assumeInstalled() {
        for (String line : lines) {
            String program = line.substring(0, line.indexOf(' '));
            boolean found = Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                    .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
            assumeTrue(found, program + " is not installed");
        }
    }

    /** The bytes, as {@link Bytes#trimmed} spells them, or none if the programs refuse the source. */
    Optional<String> assemble(String source, Path folder) throws IOException, InterruptedException {
        Path output = folder.resolve("out.bin");
        Path log = folder.resolve("log");
        Files.deleteIfExists(output);
        Files.writeString(folder.resolve("in.asm"), source);
        Files.writeString(folder.resolve("link"), "[objects]\nin.o\n");
        for (String line : lines) {
            Process process = new ProcessBuilder(line.split(" ", -1))
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            if (!process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                process.destroyForcibly();
                throw new IOException(line + " does not end");
            }
            // spasm and SDCC's linker report some faults only in their output.
            String said = Files.readString(log, StandardCharsets.ISO_8859_1);
            if (process.exitValue() != 0 || said.contains(": error SE") || said.contains("Undefined Global")) {
                return Optional.empty();
            }
        }
        return Files.exists(output) ? Optional.of(Bytes.trimmed(Files.readAllBytes(output))) : Optional.empty();
    }
}
