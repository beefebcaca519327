package org.z80check.fuzz.jazzer;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.TemporaryFolder;
import org.z80check.base.Threads;

/** One worker, as its parent sees it. */
final class Child {
    private static final int LINES_KEPT = 40;
    private static final Pattern CAUSE = Pattern.compile("Error|Exception|ERROR|error");

    private final Process process;
    private final Deque<String> complaints = new ArrayDeque<>();
    private final List<CompletableFuture<Void>> readers;
    private boolean finished;

    Child(Class<?> main, Workspace workspace, Orders orders, Consumer<WorkerReport> reports) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command(main, workspace));
        // Jazzer takes options from these, and they are meant for the user's own fuzz tests.
        builder.environment().keySet().removeIf(name -> name.startsWith("JAZZER_"));
        process = builder.start();
        readers = List.of(
                Threads.readLines(
                        process.getInputStream(),
                        line -> Wire.parse(line, WorkerReport.class).ifPresentOrElse(reports, () -> keep(line))),
                Threads.readLines(process.getErrorStream(), this::keep));
        Wire.send(orders, process.getOutputStream());
    }

    /** Whether it may yet report. */
    boolean isRunning() {
        return process.isAlive() || !readers.stream().allMatch(CompletableFuture::isDone);
    }

    void askToStop() {
        try {
            process.getOutputStream().write(0);
            process.getOutputStream().flush();
        } catch (IOException e) {
            // It has ended already.
        }
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }

    /** Why it ended, if it has ended badly. */
    synchronized Optional<String> failure() {
        if (process.isAlive() || finished) {
            return Optional.empty();
        }
        return complaints.stream()
                .filter(line -> CAUSE.matcher(line).find())
                .findFirst()
                .map(line -> line.contains("UnsatisfiedLinkError") ? line + ". " + TemporaryFolder.NOEXEC_ADVICE : line)
                .or(() -> Optional.of("its process ended with status " + process.exitValue()));
    }

    private synchronized void keep(String line) {
        finished |= line.equals(Worker.FINISHED);
        complaints.add(line.strip());
        if (complaints.size() > LINES_KEPT) {
            complaints.remove();
        }
    }

    private static List<String> command(Class<?> main, Workspace workspace) {
        MutableList<String> command = Lists.mutable.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-XX:ErrorFile=" + workspace.scratch().resolve("crash-%p.log"),
                "-Xss16m",
                "-Xms48m",
                "-Xmx" + Math.max(128, Runtime.getRuntime().maxMemory() >> 20) + "m",
                "-javaagent:" + workspace.agent(),
                "-Djava.io.tmpdir=" + workspace.scratch(),
                "--enable-native-access=ALL-UNNAMED");
        if (Runtime.version().feature() >= 23) {
            command.add("--sun-misc-unsafe-memory-access=allow");
        }
        return command.withAll(List.of(
                "-cp",
                System.getProperty("java.class.path"),
                main.getName(),
                workspace.root().toString()));
    }
}
