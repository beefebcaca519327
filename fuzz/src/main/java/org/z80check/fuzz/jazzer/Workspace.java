package org.z80check.fuzz.jazzer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.apache.commons.codec.digest.DigestUtils;
import org.z80check.base.TemporaryFolder;

/** The one temporary folder of a campaign. Whichever process is last alive removes it. */
public record Workspace(Path root) implements AutoCloseable {

    /** Jazzer needs this agent. Given at start-up, it need not attach, which takes a JDK and leaves a socket behind. */
    private static final String AGENT = "com.code_intelligence.jazzer.third_party.net.bytebuddy.agent.Installer";

    static Workspace in(TemporaryFolder temporary) throws IOException {
        Workspace workspace = new Workspace(temporary.root());
        try {
            for (Path folder : List.of(workspace.inputs(), workspace.seeds(), workspace.scratch())) {
                Files.createDirectory(folder);
            }
            Manifest manifest = new Manifest();
            manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
            manifest.getMainAttributes().putValue("Premain-Class", AGENT);
            manifest.getMainAttributes().putValue("Can-Retransform-Classes", "true");
            new JarOutputStream(Files.newOutputStream(workspace.agent()), manifest).close();
            return workspace;
        } catch (IOException e) {
            temporary.close();
            throw e;
        }
    }

    /** Inputs that added coverage. Workers read one another's. */
    public Path inputs() {
        return root.resolve("inputs");
    }

    public void addSeed(byte[] input) throws IOException {
        Files.write(seeds().resolve(UUID.nameUUIDFromBytes(input).toString()), input);
    }

    /** It is named as libFuzzer would name it. */
    public void addInput(byte[] input) {
        try {
            Files.write(inputs().resolve(DigestUtils.sha1Hex(input)), input);
        } catch (IOException e) {
            // Its case has run, and the fuzzer can find the input again.
        }
    }

    Path seeds() {
        return root.resolve("seeds");
    }

    /** Where Jazzer unpacks its native library. */
    Path scratch() {
        return root.resolve("scratch");
    }

    Path agent() {
        return root.resolve("agent.jar");
    }

    @Override
    public void close() {
        TemporaryFolder.delete(root);
    }
}
