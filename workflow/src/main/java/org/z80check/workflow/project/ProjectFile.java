package org.z80check.workflow.project;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.tomlj.Toml;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.z80check.base.Location;
import org.z80check.base.Numerals;
import org.z80check.base.UserFiles;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.program.Companions;
import org.z80check.emulator.program.ReadOptions;
import org.z80check.spec.language.Catalogue;
import org.z80check.spec.language.ContractRequest;
import org.z80check.workflow.job.Job;

/** Reads {@code z80check.toml}. A routine's keys may also stand at the top, as defaults for all. */
public final class ProjectFile {
    private static final int FORMAT = 1;
    private static final int LARGEST = 256 * 1024;
    private static final int DEEPEST = 32;
    private static final ImmutableList<String> SHARED_KEYS = Lists.immutable.of(
            "file",
            "contract",
            "entry",
            "cpu",
            "dialect",
            "symbols",
            "origin",
            "source",
            "include",
            "define",
            "set",
            "require",
            "place",
            "one-page",
            "packed");

    private final Path folder;
    private final TomlSection top;

    private ProjectFile(Path file, TomlSection top) {
        folder = Objects.requireNonNullElse(file.getParent(), Path.of(""));
        this.top = top;
    }

    public static Project read(Path file) {
        return parse(file, UserFiles.text(file, LARGEST, "a project file"));
    }

    /** For commands that need no routine. Only they get the {@link Project#whole} program. */
    public static Project readLeniently(Path file) {
        return readCopy(file, file);
    }

    /** The same for a copy of a project file, whose paths count from the {@code original}. */
    public static Project readCopy(Path copy, Path original) {
        return new ProjectFile(original, open(copy, UserFiles.text(copy, LARGEST, "a project file"))).project(false);
    }

    public static Project parse(Path file, String text) {
        return new ProjectFile(file, open(file, text)).project(true);
    }

    public static Project parseLeniently(Path file, String text) {
        return new ProjectFile(file, open(file, text)).project(false);
    }

    private static TomlSection open(Path file, String text) {
        String name = file.toString();
        checkNesting(name, text);
        TomlParseResult toml;
        try {
            toml = Toml.parse(text);
        } catch (RuntimeException | AssertionError | StackOverflowError e) {
            // The parser's recovery from some syntax errors leaves it with a tree that it cannot walk.
            throw Location.of(name).error("this is not valid TOML");
        }
        if (toml.hasErrors()) {
            TomlParseError error = toml.errors().get(0);
            String problem = Objects.requireNonNullElse(error.getMessage(), "this is not valid TOML");
            throw TomlSection.at(name, error.position(), Location.of(name))
                    .error(problem, problem.contains("escape") ? "Write paths with /, or in single quotes." : "");
        }
        return new TomlSection(name, toml, Location.of(name));
    }

    /** The parser recurses, and slows down, on each open bracket. */
    private static void checkNesting(String name, String text) {
        int depth = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            depth = c == '[' || c == '{' ? depth + 1 : c == ']' || c == '}' ? Math.max(0, depth - 1) : depth;
            if (depth > DEEPEST) {
                throw new Location(name, (int) text.substring(0, i + 1).lines().count(), 0)
                        .error("brackets nest more than " + DEEPEST + " deep");
            }
        }
    }

    private Project project(boolean needsRoutine) {
        if (!top.word("format").orElse(String.valueOf(FORMAT)).equals(String.valueOf(FORMAT))) {
            throw top.location("format")
                    .error("this z80check reads project files of format " + FORMAT + " only", "Use a newer z80check.");
        }
        top.allowOnly(SHARED_KEYS.newWithAll(List.of("format", "build", "corpus", "routine")));
        MutableMap<String, Location> lines = Maps.mutable.empty();
        ImmutableList<Job> jobs = top.sections("routine").collect(routine -> {
            routine.allowOnly(SHARED_KEYS.newWith("name"));
            Job job = job(routine);
            if (lines.put(job.name(), routine.start()) != null) {
                throw routine.start()
                        .error("two routines are called `" + job.name() + "`", "Give each its own `name`.");
            }
            return job;
        });
        if (jobs.isEmpty() && needsRoutine) {
            throw top.start().error("the project has no routine", "Add a [[routine]] with a `file` and a `contract`.");
        }
        return new Project(
                jobs,
                top.text("file").filter(unused -> !needsRoutine).map(unused -> job(top)),
                companions(top),
                lines.toImmutable(),
                top.anyText("build").map(command -> new BuildCommand(command, folder, top.location("build"))),
                path(top, "corpus").orElse(folder.resolve(Project.DEFAULT_CORPUS)),
                folder.resolve(Project.CACHE_NAME));
    }

    private Job job(TomlSection routine) {
        Function<String, TomlSection> holder = key -> routine.table().contains(List.of(key)) ? routine : top;
        Path file = path(holder.apply("file"), "file")
                .orElseThrow(() -> routine.start().error("this routine has no `file`"));
        String contract = holder.apply("contract").text("contract").orElse(Job.DEFAULT_CONTRACT);
        Optional<String> entry = holder.apply("entry").word("entry");
        ContractRequest request = new ContractRequest(
                Catalogue.names().contains(contract)
                        ? contract
                        : path(holder.apply("contract"), "contract")
                                .orElseThrow()
                                .toString(),
                top.pairs("set").newWithAll(routine.pairs("set")),
                top.texts("require").newWithAll(routine.texts("require")),
                top.pairs("place").newWithAll(routine.pairs("place")),
                entry,
                holder.apply("one-page").flag("one-page").orElse(false),
                holder.apply("packed").flag("packed").orElse(false),
                false);
        Optional<Cpu> cpu = holder.apply("cpu")
                .text("cpu")
                .map(name -> Cpu.named(name)
                        .orElseThrow(() ->
                                holder.apply("cpu").location("cpu").error("`" + name + "` is not " + Cpu.CHOICES)));
        OptionalInt origin = holder.apply("origin").word("origin").stream()
                .mapToInt(text -> Numerals.address(text)
                        .orElseThrow(() -> holder.apply("origin")
                                .location("origin")
                                .error("`" + text + "` is not an address from 0 to 0xFFFF")))
                .findFirst();
        String written = holder.apply("file").text("file").orElseThrow();
        Optional<String> own = routine.text("contract").filter(unused -> entry.isEmpty() && sharesFile(routine));
        String which = own.map(text -> " (" + text + ")")
                .orElse(entry.map(label -> ":" + label).orElse(""));
        String name = routine.text("name").orElse(written + which);
        Optional<String> dialect = holder.apply("dialect").text("dialect");
        return new Job(
                name,
                file,
                request,
                new ReadOptions(
                        cpu,
                        dialect,
                        path(holder.apply("symbols"), "symbols"),
                        origin,
                        companions(top).and(companions(routine))));
    }

    private Companions companions(TomlSection section) {
        Function<String, ImmutableList<Path>> paths =
                key -> section.texts(key).collect(text -> path(section, key, text));
        return new Companions(paths.apply("source"), paths.apply("include"), section.pairs("define"));
    }

    private boolean sharesFile(TomlSection routine) {
        return top.sections("routine").count(other -> other.text("file").equals(routine.text("file"))) > 1;
    }

    private Optional<Path> path(TomlSection section, String key) {
        return (key.equals("corpus") ? section.anyText(key) : section.text(key)).map(text -> path(section, key, text));
    }

    /** Windows users write backslashes, which mean the same on every system. */
    private Path path(TomlSection section, String key, String text) {
        try {
            return folder.resolve(text.replace('\\', '/')).normalize();
        } catch (InvalidPathException e) {
            throw section.location(key).error("`" + key + "` is no path: " + e.getReason());
        }
    }
}
