package org.z80check.lsp.text;

import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.z80check.base.Location;
import org.z80check.base.UserFiles;
import org.z80check.emulator.program.Companions;
import org.z80check.workflow.job.Job;

/** The open files at one moment, and the workspace's {@code roots} as the editor spells them. */
public record Buffers(ImmutableList<Path> roots, ImmutableMap<Path, Buffer> byPath) {
    public static Buffers none(ImmutableList<Path> roots) {
        return new Buffers(roots, Maps.immutable.empty());
    }

    public ImmutableList<Path> folders() {
        return roots.collect(UserFiles::real);
    }

    public Buffers with(Buffer buffer) {
        return new Buffers(roots, byPath.newWithKeyValue(buffer.path(), buffer));
    }

    public Buffers without(Path file) {
        return new Buffers(roots, byPath.newWithoutKey(file));
    }

    public Optional<Buffer> at(Path file) {
        return Optional.ofNullable(byPath.get(file));
    }

    public Optional<Buffer> at(String uri) {
        return Buffer.pathOf(uri).flatMap(this::at);
    }

    public ImmutableList<Buffer> of(Buffer.Kind kind) {
        return byPath.select(buffer -> buffer.kind() == kind)
                .toSortedListBy(Buffer::path)
                .toImmutable();
    }

    /** Nothing but their text, to be read in place of the files. */
    public Companions edits() {
        return new Companions(
                Lists.immutable.empty(),
                Lists.immutable.empty(),
                Lists.immutable.empty(),
                byPath.collectValues((file, buffer) -> buffer.text()));
    }

    /** The same routine, read as the editor has it. */
    public Job edited(Job job) {
        return job.with(job.reading().companions().and(edits()));
    }

    /** As the editor spells it, or the workspace's folder that holds it. */
    public String uri(Path file) {
        return at(file).map(Buffer::uri)
                .orElseGet(() -> roots.detectOptional(root -> file.startsWith(UserFiles.real(root)))
                        .map(root -> root.resolve(UserFiles.real(root).relativize(file)))
                        .orElse(file)
                        .toUri()
                        .toString());
    }

    /** In a file that is not open, it is only a point. */
    public org.eclipse.lsp4j.Location locate(Location at) {
        Path file = UserFiles.real(Path.of(at.file()));
        Position point = new Position(Math.max(0, at.line() - 1), Math.max(0, at.column() - 1));
        return new org.eclipse.lsp4j.Location(
                uri(file), at(file).map(buffer -> buffer.range(at)).orElse(new Range(point, point)));
    }
}
