package org.z80check.eclipse.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.core.resources.IContainer;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IPath;

/** Decides what to run when the user picks a file. docs/eclipse.md gives the rules. */
public final class Targets {
    private static final String PROJECT_FILE = "z80check.toml";

    private Targets() {}

    /** Empty for a contract that no routine uses. */
    public static List<Target> of(IFile file) throws CoreException {
        List<Target> declared = declared(file);
        return declared.isEmpty() && !isContract(file) ? List.of(new Target(file, List.of())) : declared;
    }

    /** As {@link #of}, but a routine that nothing gives a contract is not held to the default one. */
    public static List<Target> declared(IFile file) throws CoreException {
        if (!isContract(file)) {
            return routine(file).stream().toList();
        }
        List<Target> targets = new ArrayList<>();
        for (IFile routine : routinesIn(file.getProject())) {
            routine(routine)
                    .filter(target -> target.contract().equals(Optional.of(file)))
                    .ifPresent(targets::add);
        }
        projectFile(file.getParent()).map(Targets::withOwnFlags).ifPresent(targets::add);
        return targets;
    }

    public static List<IFile> routinesIn(IProject project) throws CoreException {
        List<IFile> routines = new ArrayList<>();
        project.accept(resource -> {
            if (resource instanceof IFile file && isRoutine(file)) {
                routines.add(file);
            }
            return true;
        });
        return routines;
    }

    /** Whether it is a kind of file that a run may read. */
    public static boolean isInput(IFile file) {
        return isRoutine(file) || isContract(file) || file.getName().equals(PROJECT_FILE);
    }

    /** The one in that folder, or else the nearest above it. */
    public static Optional<IFile> projectFile(IContainer start) {
        return Stream.iterate(start, folder -> folder.getType() != IResource.ROOT, IContainer::getParent)
                .map(folder -> folder.getFile(IPath.fromOSString(PROJECT_FILE)))
                .filter(IFile::exists)
                .findFirst();
    }

    private static Optional<Target> routine(IFile file) {
        Target own = withOwnFlags(file);
        if (FileKind.of(file.getName()) == FileKind.PROJECT) {
            return Optional.of(own);
        }
        Optional<IFile> project = projectFile(file.getParent());
        if (own.flags().isEmpty() && project.isPresent()) {
            return project.map(Targets::withOwnFlags);
        }
        String namesake = file.getFullPath().removeFileExtension().lastSegment() + ".contract";
        if (Flags.value(own.flags(), "--contract").isEmpty()
                && file.getParent().findMember(namesake) instanceof IFile) {
            List<String> flags = Stream.concat(Stream.of("--contract=" + namesake), own.flags().stream())
                    .toList();
            return Optional.of(new Target(file, flags));
        }
        return own.flags().isEmpty() ? Optional.empty() : Optional.of(own);
    }

    private static Target withOwnFlags(IFile file) {
        return new Target(file, Flags.split(Settings.flags(file)));
    }

    private static boolean isRoutine(IFile file) {
        FileKind kind = FileKind.of(file.getName());
        return kind.isRoutine()
                || (kind == FileKind.OTHER && !Settings.flags(file).isEmpty());
    }

    public static boolean isContract(IFile file) {
        return FileKind.of(file.getName()) == FileKind.CONTRACT;
    }
}
