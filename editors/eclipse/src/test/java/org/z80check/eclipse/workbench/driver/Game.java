package org.z80check.eclipse.workbench.driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;

/** The project that the scenarios work in. */
final class Game {
    private final IProject project = ResourcesPlugin.getWorkspace().getRoot().getProject("my game");

    Game() throws CoreException {
        project.create(null);
        project.open(null);
    }

    /** Copies a file from the folder that a system property names. */
    IFile copy(String property, String source, String name) throws IOException, CoreException {
        return write(name, Files.readString(Path.of(System.getProperty("driver." + property), source)));
    }

    IFile write(String name, String text) throws IOException, CoreException {
        Path file = project.getLocation().append(name).toFile().toPath();
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
        project.refreshLocal(IResource.DEPTH_INFINITE, null);
        return project.getFile(name);
    }

    /** Makes a repository of the file's folder, with the file in its one commit. */
    static void commit(IFile file) throws IOException, InterruptedException {
        for (String command : List.of("init", "add " + file.getName(), "commit --no-gpg-sign -m First")) {
            Process git = new ProcessBuilder(("git -c user.name=A -c user.email=a@example.org " + command).split(" "))
                    .directory(file.getParent().getLocation().toFile())
                    .inheritIO()
                    .start();
            if (git.waitFor() != 0) {
                throw new AssertionError("git " + command + " failed");
            }
        }
    }

    /** Each as {@code line: message}. */
    static List<String> markers(IFile file) throws CoreException {
        return markers(file, severity -> true);
    }

    static List<String> markers(IFile file, IntPredicate severity) throws CoreException {
        return Stream.of(file.findMarkers(IMarker.PROBLEM, true, IResource.DEPTH_ZERO))
                .filter(marker -> severity.test(marker.getAttribute(IMarker.SEVERITY, -1)))
                .map(marker ->
                        marker.getAttribute(IMarker.LINE_NUMBER, 0) + ": " + marker.getAttribute(IMarker.MESSAGE, ""))
                .sorted()
                .toList();
    }
}
