package org.z80check.eclipse.workbench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** An Eclipse folder, and the starting of it. What it prints goes to {@code log}. */
record Eclipse(Path home, Path log) {
    private static final int MINUTES_TO_END = 15;

    /** Runs one of the installer's applications, which need no display. */
    void p2(String application, Object... arguments) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(List.of("-application", "org.eclipse.equinox.p2." + application));
        Stream.of(arguments).map(Object::toString).forEach(words::add);
        start(List.of("java"), words);
    }

    void workbench(Path work, List<String> javaOptions) throws IOException, InterruptedException {
        // Without the first, Eclipse registers itself with the desktop as a handler of links.
        Path settings = Files.writeString(work.resolve("settings.ini"), """
                org.eclipse.urischeme/skipAutoRegistration=true
                org.eclipse.ui/showIntro=false
                org.eclipse.ui.editors/lineNumberRuler=true
                """);
        List<String> java = new ArrayList<>(List.of("xvfb-run", "-a", "-s", "-screen 0 1280x1000x24", "java"));
        java.addAll(javaOptions);
        start(
                java,
                List.of("-data", work.resolve("workspace").toString(), "-pluginCustomization", settings.toString()));
    }

    private void start(List<String> java, List<String> arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(java);
        command.set(
                command.indexOf("java"),
                Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(
                List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Duser.home=" + home.resolveSibling("home")));
        command.addAll(List.of("-jar", launcher().toString(), "-nosplash", "-consoleLog"));
        command.addAll(arguments);
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().put("NO_AT_BRIDGE", "1");
        Process process = builder.start();
        if (!process.waitFor(MINUTES_TO_END, TimeUnit.MINUTES)) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
        assertThat(process.waitFor())
                .as("%s printed:%n%s", command, Files.readString(log))
                .isZero();
    }

    private Path launcher() throws IOException {
        try (DirectoryStream<Path> jars =
                Files.newDirectoryStream(home.resolve("plugins"), "org.eclipse.equinox.launcher_*.jar")) {
            return jars.iterator().next();
        }
    }
}
