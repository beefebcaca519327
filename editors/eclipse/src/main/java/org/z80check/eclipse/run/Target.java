package org.z80check.eclipse.run;

import java.net.URI;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.eclipse.core.resources.IFile;
import org.jspecify.annotations.Nullable;

/** A routine or a project file, with the flags to run it by and, in a diff, its old build. The command runs in that file's folder. */
public record Target(IFile file, List<String> flags, Optional<OldBuild> old) {
    Target(IFile file, List<String> flags) {
        this(file, flags, Optional.empty());
    }

    /** The whole program in a file, for a survey or a diff. */
    public static Target whole(IFile file, Optional<OldBuild> old) {
        return new Target(file, Flags.forWholeProgram(Flags.split(Settings.flags(file))), old);
    }

    String title() {
        String path = file.getFullPath().makeRelative().toString();
        return old.map(build -> build.name() + " (old) to " + path + " (new)").orElse(path);
    }

    Path folder() {
        return file.getLocation().removeLastSegments(1).toFile().toPath();
    }

    /** The workspace's file for a name in the report. */
    public Optional<IFile> find(@Nullable String name) {
        if (name == null) {
            return Optional.empty();
        }
        try {
            URI location = folder().resolve(name).normalize().toUri();
            return Arrays.stream(file.getWorkspace().getRoot().findFilesForLocationURI(location))
                    .filter(IFile::exists)
                    .min(Comparator.comparing(found -> !found.getProject().equals(file.getProject())));
        } catch (InvalidPathException e) {
            // An error may be placed at a flag, and not in a file.
            return Optional.empty();
        }
    }

    Optional<IFile> contract() {
        return Flags.value(flags, "--contract").flatMap(this::find);
    }
}
