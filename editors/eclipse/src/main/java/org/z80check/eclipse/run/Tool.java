package org.z80check.eclipse.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.eclipse.core.runtime.FileLocator;
import org.eclipse.core.runtime.IProgressMonitor;
import org.osgi.framework.FrameworkUtil;
import org.z80check.eclipse.report.Report;

/** The command that the plug-in carries, run on Eclipse's own Java. */
final class Tool {
    private static final int POLL_MILLIS = 100;
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(15);

    private Tool() {}

    /** Empty if the command wrote no report. Cancelling asks it to stop, which lets it report what it has. */
    static Optional<Report> run(Mode mode, Target target, IProgressMonitor monitor, Consumer<String> output)
            throws IOException, InterruptedException {
        Path json = Files.createTempFile("z80check", ".json");
        try {
            Process process = new ProcessBuilder(command(mode, target, json))
                    .directory(target.folder().toFile())
                    .redirectErrorStream(true)
                    .start();
            Thread reader = new Thread(() -> copy(process, output), "z80check output");
            reader.setDaemon(true);
            reader.start();
            try {
                await(process, monitor);
                reader.join(TIME_TO_STOP.toMillis());
            } finally {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly().waitFor();
            }
            return Report.parse(new String(Files.readAllBytes(json), UTF_8));
        } finally {
            Files.deleteIfExists(json);
        }
    }

    private static void await(Process process, IProgressMonitor monitor) throws InterruptedException {
        while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
            if (monitor.isCanceled()) {
                List<ProcessHandle> children = process.descendants().toList();
                // Process.destroy would also close the pipe that the last words come through.
                process.toHandle().destroy();
                process.waitFor(TIME_TO_STOP.toMillis(), TimeUnit.MILLISECONDS);
                children.forEach(ProcessHandle::destroyForcibly);
                process.toHandle().destroyForcibly();
                return;
            }
        }
    }

    private static List<String> command(Mode mode, Target target, Path json) throws IOException {
        List<String> words = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-XX:+UseSerialGC", "-Xss16m"));
        words.addAll(Flags.split(Objects.requireNonNullElse(System.getenv("Z80CHECK_JAVA_OPTS"), "")));
        words.addAll(List.of("-jar", jar().toString(), mode.word()));
        if (mode == Mode.FUZZ) {
            words.add("--time=" + Settings.fuzzSeconds() + "s");
        }
        target.old().ifPresent(old -> words.addAll(old.words(target.file())));
        words.addAll(target.flags());
        words.addAll(List.of("--json=" + json, "--", target.file().getLocation().lastSegment()));
        return words;
    }

    /** Eclipse unpacks the folder the first time that it is asked for. */
    private static synchronized File jar() throws IOException {
        URL folder = FileLocator.toFileURL(FrameworkUtil.getBundle(Tool.class).getEntry("tool/lib/"));
        // Eclipse does not escape the paths in its URLs.
        return new File(folder.getPath(), "z80check.jar");
    }

    private static void copy(Process process, Consumer<String> output) {
        try (BufferedReader lines = process.inputReader(UTF_8)) {
            lines.lines().forEach(output);
        } catch (IOException | UncheckedIOException e) {
            output.accept("(The rest of the output was lost: " + e.getMessage() + ")");
        }
    }
}
