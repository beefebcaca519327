package org.z80check.workflow.cache;

import java.util.zip.Checksum;
import java.util.zip.CRC32;
import java.nio.channels.FileChannel;
import java.util.Optional;
import java.util.stream.Stream;
import org.z80check.emulator.machine.Trial;
import org.apache.commons.io.FileUtils;
import java.net.URL;
import java.io.IOException;
import java.util.List;
import org.z80check.kernel.problem.Harness;
import java.util.UUID;
import org.z80check.proof.Prover;
import java.io.File;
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
