package org.z80check.workflow.builds;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.emulator.program.Companions;
import org.z80check.emulator.program.ReadOptions;
import org.z80check.spec.language.ContractRequest;
import org.z80check.workflow.job.Job;
import org.z80check.workflow.project.BuildCommand;
import org.z80check.workflow.project.Project;
import org.z80check.workflow.project.ProjectFile;
import org.z80check.workflow.project.Selector;

/** A whole program that a command's argument picks out, and the {@code project} file that lists it. */
public record ChosenBuild(Job job, Optional<Path> project, Optional<BuildCommand> build, Path corpus) {
    /**
     * The argument is a source, an image or a project file; without one, it is the nearest project. A file that the
     * project lists is read as it says there, but the {@code flags} win.
     */
    public static ChosenBuild of(Optional<Path> argument, UnaryOperator<Job> flags) {
        Optional<Path> file = argument.filter(path -> !Selector.isProjectFile(path.toString()));
        Optional<Path> projectFile =
                file.isPresent() ? beside(file.get()).or(Project::nearest) : argument.or(Project::nearest);
        if (file.isEmpty() && projectFile.isEmpty()) {
            throw Location.of(Project.FILE_NAME)
                    .error("no file was named, and there is no project file here", "Name a source file or an image.");
        }
        Optional<Project> project = projectFile.map(ProjectFile::readLeniently);
        ImmutableList<Job> listed =
                project.map(found -> listed(found, file, flags)).orElse(Lists.immutable.empty());
        if (listed.size() > 1 || (listed.isEmpty() && file.isEmpty())) {
            throw ambiguity(Location.of(projectFile.orElseThrow()), listed);
        }
        return new ChosenBuild(
                listed.getFirstOptional().orElseGet(() -> flags.apply(Job.of(file.orElseThrow()))),
                projectFile.filter(unused -> listed.notEmpty()),
                project.filter(unused -> listed.notEmpty()).flatMap(Project::build),
                project.map(Project::corpus).orElse(Project.DEFAULT_CORPUS));
    }

    /** The project in a file's own folder, if it lists the file. */
    private static Optional<Path> beside(Path file) {
        return Optional.of(file.resolveSibling(Project.FILE_NAME))
                .filter(Files::isRegularFile)
                .filter(project -> listed(ProjectFile.readLeniently(project), Optional.of(file), job -> job)
                        .notEmpty());
    }

    /** Each way in which a project reads a file, or else all of its files. */
    static ImmutableList<Job> listed(Project project, Optional<Path> file, UnaryOperator<Job> flags) {
        Predicate<Job> named = job -> file.map(path -> isSame(path, job.file())).orElse(true);
        ImmutableList<Job> all = project.whole()
                .filter(named)
                .map(Lists.immutable::of)
                .orElseGet(() -> project.jobs().select(named::test))
                .collect(job -> flags.apply(whole(job)));
        return all.collect(job ->
                        all.select(other -> other.file().equals(job.file())).injectInto(job, ChosenBuild::filled))
                .distinct();
    }

    /** For a revision, which has nothing built: the project's command also makes files of its folder that it does not list. */
    public ChosenBuild withNearestBuild() {
        Optional<BuildCommand> nearest = build.or(() -> Project.nearest()
                .flatMap(file -> ProjectFile.readLeniently(file).build())
                .filter(command -> Selector.absolute(job.file()).startsWith(Selector.absolute(command.folder()))));
        return new ChosenBuild(job, project, nearest, corpus);
    }

    /** A saved copy of a build is read as the build is, but has symbols of its own, and any files that were saved with it. */
    public ChosenBuild like(ChosenBuild other) {
        Companions own = job.reading().companions();
        Companions companions = project.isEmpty() && other.project.isPresent()
                ? other.job.reading().companions().withPaths(path -> copyOf(path, other.job, own))
                : own;
        ReadOptions reading = filled(job, other.job).reading();
        return new ChosenBuild(
                job.with(reading.withSymbols(job.reading().symbols()).withCompanions(companions)),
                project,
                build,
                corpus);
    }

    /** Warns of the files that two builds in different folders have in common, since each may have meant its own. */
    public ImmutableList<String> sharing(ChosenBuild other) {
        ImmutableList<Path> theirs = other.job.reading().companions().paths().collect(Selector::absolute);
        ImmutableList<Path> shared =
                job.reading().companions().paths().select(path -> theirs.contains(Selector.absolute(path)));
        return shared.isEmpty() || folder(job).equals(folder(other.job))
                ? Lists.immutable.empty()
                : Lists.immutable.of("Both builds are read with " + shared.makeString(", ")
                        + ", so no change there is seen. If each has its own, name their project files.");
    }

    private static Path folder(Job job) {
        return Selector.absolute(job.file().resolveSibling(""));
    }

    /** What lies to this file as a path does to the original's, if anything does. A path that a flag gives means itself. */
    private Path copyOf(Path path, Job original, Companions flags) {
        Path step = folder(original).relativize(Selector.absolute(path));
        Path copy = job.file().resolveSibling(step).normalize();
        return Files.exists(copy) && !flags.paths().contains(path) ? copy : path;
    }

    /** With the other's word on what it leaves open. */
    private static Job filled(Job job, Job other) {
        return job.with(job.reading().over(other.reading()));
    }

    private static Job whole(Job job) {
        return job.with(job.file().toString(), ContractRequest.of(Job.DEFAULT_CONTRACT));
    }

    private static boolean isSame(Path one, Path other) {
        return Selector.absolute(one).equals(Selector.absolute(other));
    }

    private static InputException ambiguity(Location project, ImmutableList<Job> listed) {
        ImmutableList<Path> files = listed.collect(Job::file).distinct();
        if (files.size() == 1) {
            return project.error(
                    "the project reads " + files.get(0) + " in several ways",
                    "Choose one with --cpu, --dialect, --symbols or --origin.");
        }
        return files.isEmpty()
                ? project.error("the project has no `file`", "Name a source file or an image, here or in the command.")
                : project.error(
                        "the project has " + files.size() + " files", "Name one: " + files.makeString(", ") + ".");
    }
}
