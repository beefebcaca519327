package org.z80check.workflow.cache;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.Checksum;
import org.apache.commons.io.FileUtils;
import org.z80check.emulator.machine.Trial;
import org.z80check.kernel.problem.Harness;
import org.z80check.proof.Prover;

/** Tells one build of z80check from another. */
final class ToolBuild {

    /** Where it does not run from one jar, nothing says that its classes are as they were, so each process counts as a build. */
    static final String NAME = ofJar().orElseGet(() -> UUID.randomUUID().toString());

    private ToolBuild() {}

    private static Optional<String> ofJar() {
        List<URL> homes = Stream.of(ToolBuild.class, Prover.class, Harness.class, Trial.class)
                .map(each -> each.getProtectionDomain().getCodeSource().getLocation())
                .toList();
        File jar = FileUtils.toFile(homes.get(0));
        if (jar == null || homes.stream().map(URL::toString).distinct().count() > 1) {
            return Optional.empty();
        }
        try (FileChannel channel = FileChannel.open(jar.toPath())) {
            Checksum sum = new CRC32();
            sum.update(channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()));
            return Optional.of(channel.size() + " " + sum.getValue());
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
