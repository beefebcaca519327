package org.z80check.workflow.project;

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
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.jspecify.annotations.Nullable;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.base.Suggestions;
import org.z80check.workflow.job.Job;

/** Finds the routines that arguments name. The {@code flags} win over a project file, and the {@code builder} runs its build. */
public record Selector(UnaryOperator<Job> flags, Consumer<BuildCommand> builder) {
    /** As {@link #of}, but a file that the project lists stands for its routines there. */
    public Selection preferringProject(@Nullable String argument) {
        boolean isFile = argument != null && new File(argument).isFile() && !isProjectFile(argument);
        Optional<Project> project = isFile ? Project.nearest().map(ProjectFile::read) : Optional.empty();
        ImmutableList<Job> listed =
                jobs(project).select(job -> absolute(job.file()).equals(absolute(Path.of(requireNonNull(argument)))));
        if (project.isEmpty() || listed.isEmpty()) {
            return of(argument);
        }
        project.get().build().ifPresent(builder);
        return Selection.in(project.get(), listed.collect(flags::apply));
    }

    public static InputException noProject() {
        return Location.of(Project.FILE_NAME)
                .error(
                        "no routine was named, and there is no project file here",
                        "Name a routine, as in `z80check check game.asm`, or start a project with `z80check init game.asm`.");
    }

    public static boolean isProjectFile(String name) {
        return name.toLowerCase(Locale.ROOT).endsWith(".toml");
    }

    /** The routines of several arguments together. Each project is built once. */
    public Selection ofAll(List<String> arguments) {
        ImmutableList<Selection> each = each(arguments, Selector::of);
        return new Selection(
                each.flatCollect(Selection::jobs),
                each.get(0).corpus(),
                each.get(0).cache());
    }

    /** The same, each with its own archive. {@code how} finds those of one argument. */
    public ImmutableList<Selection> each(List<String> arguments, BiFunction<Selector, String, Selection> how) {
        Set<BuildCommand> builds = new LinkedHashSet<>();
        Selector deferring = new Selector(flags, builds::add);
        ImmutableList<Selection> each = Lists.immutable.withAll(arguments).collect(word -> how.apply(deferring, word));
        builds.forEach(builder);
        return each;
    }

    /** No argument stands for the whole of the nearest project. */
    public Selection of(@Nullable String argument) {
        Optional<Job> labelled = Optional.ofNullable(argument).flatMap(this::atLabel);
        if (labelled.isPresent()) {
            return Selection.alone(labelled.get());
        }
        Path given = path(argument == null ? Project.FILE_NAME : argument);
        boolean isProject = isProjectFile(given.toString());
        Optional<Path> file = argument == null
                ? Project.nearest()
                : isProject ? Optional.of(given) : Files.exists(given) ? Optional.empty() : Project.nearest();
        if (file.isEmpty() && argument == null) {
            throw noProject();
        }
        Optional<Project> project = file.map(ProjectFile::read);
        ImmutableList<Job> jobs =
                jobs(project).select(job -> isProject || job.name().equals(argument));
        if (project.isEmpty() || jobs.isEmpty()) {
            String near = Suggestions.didYouMean(given.toString(), jobs(project).collect(Job::name));
            if (!near.isEmpty()) {
                throw Location.of(given).error("no such file, and no such routine in " + Project.FILE_NAME, near);
            }
            return Selection.alone(flags.apply(Job.of(given)));
        }
        project.get().build().ifPresent(builder);
        return Selection.in(project.get(), jobs.collect(flags::apply));
    }

    /** {@code game.asm:label} is the routine at that label, which lets variants share a file. */
    private Optional<Job> atLabel(String text) {
        int colon = text.lastIndexOf(':');
        if (colon < 1 || new File(text).exists() || !new File(text.substring(0, colon)).isFile() || isInProject(text)) {
            return Optional.empty();
        }
        Job job = flags.apply(Job.of(Path.of(text.substring(0, colon))));
        return Optional.of(job.with(text, job.contract().withEntry(text.substring(colon + 1))));
    }

    private static boolean isInProject(String name) {
        return jobs(Project.nearest().map(ProjectFile::read)).collect(Job::name).contains(name);
    }

    private static ImmutableList<Job> jobs(Optional<Project> project) {
        return project.map(Project::jobs).orElse(Lists.immutable.empty());
    }

    public static Path absolute(Path file) {
        return file.toAbsolutePath().normalize();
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
