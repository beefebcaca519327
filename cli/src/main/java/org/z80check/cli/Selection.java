package org.z80check.cli;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.jspecify.annotations.Nullable;
import org.z80check.api.internal.Job;
import org.z80check.api.internal.project.Build;
import org.z80check.api.internal.project.Project;
import org.z80check.api.internal.project.ProjectFile;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.base.Suggestions;

/** The routines that a command's argument picks out, and where their archive is by default. */
record Selection(ImmutableList<Job> jobs, Path corpus) {
    static final Selection NONE = new Selection(Lists.immutable.empty(), EffortOptions.DEFAULT_CORPUS);

    /** It runs the project's build command, if the routines come from a project that has one. */
    static Selection of(@Nullable String argument, RoutineOptions options, Console console) {
        return of(argument, options, build -> build.run(console.stop(), console::error));
    }

    /** As {@link #of}, but a file that the project lists stands for its routines there, unless a flag names a contract. */
    static Selection preferringProject(@Nullable String argument, RoutineOptions options, Console console) {
        boolean isFile =
                argument != null && !options.namesContract() && new File(argument).isFile() && !isProjectFile(argument);
        Optional<Project> project = isFile ? Project.nearest().map(ProjectFile::read) : Optional.empty();
        ImmutableList<Job> listed = project.map(Project::jobs)
                .orElse(Lists.immutable.empty())
                .select(job -> job.file()
                        .toAbsolutePath()
                        .normalize()
                        .equals(Path.of(requireNonNull(argument))
                                .toAbsolutePath()
                                .normalize()));
        if (project.isEmpty() || listed.isEmpty()) {
            return of(argument, options, console);
        }
        project.get().build().ifPresent(build -> build.run(console.stop(), console::error));
        return new Selection(listed.collect(options::over), project.get().corpus());
    }

    private static boolean isProjectFile(String name) {
        return name.toLowerCase(Locale.ROOT).endsWith(".toml");
    }

    /** The routines of several arguments together. Each project is built once. */
    static Selection ofAll(List<String> arguments, RoutineOptions options, Console console) {
        Set<Build> builds = new LinkedHashSet<>();
        ImmutableList<Selection> each =
                Lists.immutable.withAll(arguments).collect(argument -> of(argument, options, builds::add));
        builds.forEach(build -> build.run(console.stop(), console::error));
        return new Selection(each.flatCollect(Selection::jobs), each.get(0).corpus());
    }

    private static Selection of(@Nullable String argument, RoutineOptions options, Consumer<Build> builder) {
        Optional<Job> labelled = Optional.ofNullable(argument).flatMap(text -> atLabel(text, options));
        if (labelled.isPresent()) {
            return new Selection(Lists.immutable.of(labelled.get()), EffortOptions.DEFAULT_CORPUS);
        }
        Path given = path(argument == null ? Project.FILE_NAME : argument);
        boolean isProject = isProjectFile(given.toString());
        Optional<Path> file = argument == null
                ? Project.nearest()
                : isProject ? Optional.of(given) : Files.exists(given) ? Optional.empty() : Project.nearest();
        if (file.isEmpty() && argument == null) {
            throw new InputException(
                    Location.of(Project.FILE_NAME),
                    "no routine was named, and there is no project file here",
                    "Name a routine, as in `z80check check game.asm`, or start a project with `z80check init game.asm`.");
        }
        Optional<Project> project = file.map(ProjectFile::read);
        ImmutableList<Job> jobs = project.map(Project::jobs)
                .orElse(Lists.immutable.empty())
                .select(job -> isProject || job.name().equals(argument));
        if (project.isEmpty() || jobs.isEmpty()) {
            String near = project.map(known -> Suggestions.didYouMean(
                            given.toString(), known.jobs().collect(Job::name)))
                    .orElse("");
            if (!near.isEmpty()) {
                throw new InputException(
                        Location.of(given.toString()),
                        "no such file, and no such routine in " + Project.FILE_NAME,
                        near);
            }
            return new Selection(Lists.immutable.of(options.job(given)), EffortOptions.DEFAULT_CORPUS);
        }
        project.get().build().ifPresent(builder);
        return new Selection(jobs.collect(options::over), project.get().corpus());
    }

    /** {@code game.asm:label} is the routine at that label, which lets variants share a file. */
    private static Optional<Job> atLabel(String text, RoutineOptions options) {
        int colon = text.lastIndexOf(':');
        if (colon < 1 || new File(text).exists() || !new File(text.substring(0, colon)).isFile() || isInProject(text)) {
            return Optional.empty();
        }
        Job job = options.job(Path.of(text.substring(0, colon)));
        return Optional.of(job.with(text, job.contract().withEntry(text.substring(colon + 1))));
    }

    private static boolean isInProject(String name) {
        return Project.nearest()
                .map(ProjectFile::read)
                .filter(project -> project.jobs().anySatisfy(job -> job.name().equals(name)))
                .isPresent();
    }

    /** On Windows, the name of a routine need not be a valid path. */
    private static Path path(String text) {
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            return Path.of(text.replaceAll("[^\\w.-]", "_"));
        }
    }
}
