package org.z80check.emulator.program;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.z80check.base.UserFiles;

/**
 * What a build gives its assembler besides the main file.
 *
 * @param sources more files to assemble and link
 * @param includes folders to search, and files to read before each source
 * @param defines each {@code NAME} or {@code NAME=VALUE}
 * @param edits text that is read in place of some files, by their real paths
 */
public record Companions(
        ImmutableList<Path> sources,
        ImmutableList<Path> includes,
        ImmutableList<String> defines,
        ImmutableMap<Path, String> edits) {
    /** With every file as it is saved. */
    public Companions(ImmutableList<Path> sources, ImmutableList<Path> includes, ImmutableList<String> defines) {
        this(sources, includes, defines, Maps.immutable.empty());
    }

    public static final Companions NONE =
            new Companions(Lists.immutable.empty(), Lists.immutable.empty(), Lists.immutable.empty());

    /** Of two definitions of a name, the later counts. */
    public Companions and(Companions more) {
        return new Companions(
                sources.newWithAll(more.sources).distinct(),
                includes.newWithAll(more.includes).distinct(),
                defines.newWithoutAll(more.defines).newWithAll(more.defines),
                edits.newWithMap(more.edits.castToMap()));
    }

    public Companions without(Companions some) {
        return new Companions(
                sources.newWithoutAll(some.sources),
                includes.newWithoutAll(some.includes),
                defines.newWithoutAll(some.defines),
                edits);
    }

    public ImmutableList<Path> paths() {
        return sources.newWithAll(includes);
    }

    public Companions withPaths(UnaryOperator<Path> change) {
        return new Companions(sources.collect(change::apply), includes.collect(change::apply), defines, edits);
    }

    public Companions withEdit(Path file, String text) {
        return new Companions(sources, includes, defines, edits.newWithKeyValue(UserFiles.real(file), text));
    }

    public Optional<String> edited(Path file) {
        return edits.isEmpty() ? Optional.empty() : Optional.ofNullable(edits.get(UserFiles.real(file)));
    }
}
