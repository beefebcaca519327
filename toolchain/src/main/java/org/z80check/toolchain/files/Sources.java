package org.z80check.toolchain.files;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.set.MutableSet;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.base.UserFiles;
import org.z80check.emulator.program.Companions;
import org.z80check.emulator.program.SourceFile;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.dialect.Grammar;
import org.z80check.toolchain.syntax.AsmBudget;
import org.z80check.toolchain.syntax.AsmLimits;
import org.z80check.toolchain.syntax.Comments;
import org.z80check.toolchain.syntax.Snippet;

/** Finds and reads a program's files, each once, within the limits for all of them together. */
public final class Sources {
    private static final Pattern INCLUDE = Pattern.compile("(?i)\\s*+[.#]?include\\s++[\"'<]?([^\"'>]++).*");

    /** So many show a dialect. */
    private static final int ENOUGH_LINES = 30_000;

    private final SourceFile main;
    private final AsmBudget budget;
    private final Companions companions;
    private final Map<Path, SourceFile> byPath = new LinkedHashMap<>();
    private final MutableSet<String> binaries = Sets.mutable.empty();
    private final MutableMap<String, ImmutableList<String>> includesOfFile = Maps.mutable.empty();
    private final SearchPath path;
    private final ImmutableList<SourceFile> preludes;
    private final ImmutableList<SourceFile> scripts;
    private final ImmutableList<SourceFile> roots;
    private Optional<Grammar> grammar = Optional.empty();

    public Sources(String name, String text, Companions companions, AsmBudget budget) {
        this.budget = budget;
        this.companions = companions;
        this.main = file(name, text, Location.of(name));
        Siblings.in(Path.of(""), name)
                .ifPresent(file -> byPath.put(file.toAbsolutePath().normalize(), main));
        companions.includes().detectOptional(Files::notExists).ifPresent(missing -> {
            throw Location.of(missing).error("no such folder or file", "Check the path after --include.");
        });
        path = new SearchPath(companions.includes().select(Files::isDirectory));
        preludes = companions.includes().reject(Files::isDirectory).collect(file -> read(file, Location.of(file)));
        scripts = companions.sources().collectIf(Sources::isScript, file -> read(file, Location.of(file)));
        ImmutableList<SourceFile> named = Lists.immutable
                .of(main)
                .newWithAll(
                        companions.sources().reject(Sources::isScript).collect(file -> read(file, Location.of(file))))
                .distinctBy(SourceFile::name);
        // A file that another one includes is not assembled again by itself.
        ImmutableList<String> included = named.size() == 1
                ? Lists.immutable.empty()
                : named.flatCollect(
                                root -> withIncludes(root, Integer.MAX_VALUE).drop(1))
                        .collect(SourceFile::name);
        ImmutableList<SourceFile> own = named.reject(file -> included.contains(file.name()));
        roots = own.isEmpty() ? named : own;
    }

    public static boolean isScript(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".link");
    }

    public SourceFile main() {
        return main;
    }

    /** The files that the assembler is run on. */
    public ImmutableList<SourceFile> roots() {
        return roots;
    }

    /** The files that tell the linker where sections go. */
    public ImmutableList<SourceFile> scripts() {
        return scripts;
    }

    /** The files that it reads before each. */
    public ImmutableList<SourceFile> preludes() {
        return preludes;
    }

    public ImmutableList<SourceFile> all() {
        return Lists.immutable
                .of(main)
                .newWithAll(byPath.values().stream()
                        .filter(file -> !file.name().equals(main.name()))
                        .toList());
    }

    public ImmutableList<String> absent() {
        return path.absent();
    }

    public ImmutableList<String> binaries() {
        return binaries.toSortedList().toImmutable();
    }

    /** The code of the files that were given, and of those that they name outright, which is what shows a dialect. */
    public Iterable<String> code() {
        return roots.newWithAll(preludes)
                .asLazy()
                .flatCollect(root -> withIncludes(root, ENOUGH_LINES))
                .distinct()
                .flatCollect(Sources::code);
    }

    /** Starts on one of the {@link #roots}. */
    public void begin(SourceFile root, Grammar dialects) {
        grammar = Optional.of(dialects);
        pathOf(root.name()).ifPresent(path::begin);
    }

    public void searchAlso(String folder, Location location) {
        path.searchAlso(folder, location);
    }

    public SourceFile include(Snippet name) {
        return read(require(name), name.location());
    }

    public boolean has(Snippet name) {
        return find(bare(name), name.location()).isPresent();
    }

    public byte[] binary(Snippet name) {
        Path file = require(name);
        binaries.add(file.toString());
        byte[] bytes = UserFiles.bytes(file, AsmLimits.OUTPUT_BYTES.most(), "an included binary");
        budget.spend(AsmLimits.INCLUDED_BYTES, bytes.length, name.location());
        return bytes;
    }

    private MutableList<SourceFile> withIncludes(SourceFile root, int enoughLines) {
        pathOf(root.name()).ifPresent(path::begin);
        MutableList<SourceFile> files = Lists.mutable.of(root);
        MutableSet<String> names = Sets.mutable.empty();
        long lines = 0;
        for (int i = 0; i < files.size() && lines < enoughLines; i++) {
            Location from = Location.of(files.get(i).name());
            lines += files.get(i).lines().size();
            for (String name :
                    includesOfFile.getIfAbsentPutWith(files.get(i).name(), Sources::includes, files.get(i))) {
                if (names.add(name)) {
                    find(name, from).flatMap(file -> readable(file, from)).ifPresent(files::add);
                }
            }
        }
        return files;
    }

    private static ImmutableList<String> includes(SourceFile file) {
        return file.lines()
                .asLazy()
                .select(line -> line.toLowerCase(Locale.ROOT).contains("include"))
                .collect(line -> INCLUDE.matcher(StringUtils.substringBefore(line, ';')))
                .collectIf(Matcher::matches, include -> include.group(1).strip())
                .toImmutableList();
    }

    /** What is wrong with a file is told where it is included. */
    private Optional<SourceFile> readable(Path file, Location from) {
        try {
            return Optional.of(read(file, from));
        } catch (InputException e) {
            return Optional.empty();
        }
    }

    private static ImmutableList<String> code(SourceFile file) {
        return Comments.strip(file, feature -> false);
    }

    /** sdas takes any character as the quote. */
    private static String bare(Snippet name) {
        String text = name.without("^").text();
        boolean marked = name.isString() || text.matches("<.*>|([/|%!]).*\\1");
        return marked ? text.substring(1, text.length() - 1) : text;
    }

    private Path require(Snippet name) {
        return find(bare(name), name.location())
                .orElseThrow(() -> name.error(
                        "cannot find the file `" + bare(name) + "`",
                        "Name its folder with --include, or check the built image with --symbols."));
    }

    private Optional<Path> find(String name, Location from) {
        budget.spend(AsmLimits.INCLUDES, 1, from);
        // Text that is in no file has no files beside it.
        Optional<Path> includer = pathOf(from.file()).filter(unused -> !byPath.isEmpty());
        if (grammar.filter(dialects -> dialects.all(Feature.INCLUDES_FROM_BUILD_FOLDER))
                .isPresent()) {
            return includer.flatMap(file -> path.fromBuildFolder(name, file, from));
        }
        Optional<Path> beside = includer.flatMap(file -> path.besideFirst(name, file));
        if (beside.isPresent()
                && grammar.filter(dialects -> dialects.any(Feature.INCLUDES_FROM_BUILD_FOLDER))
                        .isPresent()) {
            Path other =
                    path.fromBuildFolder(name, includer.orElseThrow(), from).orElseThrow();
            if (!other.toAbsolutePath()
                    .normalize()
                    .equals(beside.get().toAbsolutePath().normalize())) {
                throw Grammar.ambiguity(
                        from, "`" + name + "` is " + beside.get() + " to some assemblers, and " + other + " to others");
            }
        }
        return beside;
    }

    private static Optional<Path> pathOf(String name) {
        return Siblings.in(Path.of(""), name);
    }

    private SourceFile read(Path file, Location from) {
        return byPath.computeIfAbsent(
                file.toAbsolutePath().normalize(),
                unused -> file(
                        file.toString(),
                        companions
                                .edited(file)
                                .orElseGet(() -> UserFiles.text(file, AsmLimits.SOURCE_BYTES.most(), "a source file")),
                        from));
    }

    private SourceFile file(String name, String text, Location from) {
        budget.spend(AsmLimits.SOURCE_BYTES, text.length(), from);
        budget.spend(AsmLimits.LINES, StringUtils.countMatches(text, '\n'), from);
        return new SourceFile(name, Lists.immutable.fromStream(text.lines()));
    }
}
