package org.z80check.lsp.text;

import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.z80check.base.Location;
import org.z80check.emulator.program.Companions;
import org.z80check.workflow.job.Job;
import org.z80check.workflow.project.Selector;

/** The open files at one moment. */
public record Buffers(ImmutableMap<Path, Buffer> byPath) {
    public static final Buffers NONE = new Buffers(Maps.immutable.empty());

    public Buffers with(Buffer buffer) {
        return new Buffers(byPath.newWithKeyValue(buffer.path(), buffer));
    }

    public Buffers without(Path file) {
        return new Buffers(byPath.newWithoutKey(file));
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
        return byPath.injectInto(Companions.NONE, (all, buffer) -> all.withEdit(buffer.path(), buffer.text()));
    }

    /** The same routine, read as the editor has it. */
    public Job edited(Job job) {
        return job.with(job.reading().companions().and(edits()));
    }

    /** An open file keeps the editor's own spelling. */
    public String uri(Path file) {
        return at(file).map(Buffer::uri).orElseGet(() -> file.toUri().toString());
    }

    /** In a file that is not open, it is only a point. */
    public org.eclipse.lsp4j.Location locate(Location at) {
        Path file = Selector.absolute(Path.of(at.file()));
        Position point = new Position(Math.max(0, at.line() - 1), Math.max(0, at.column() - 1));
        return new org.eclipse.lsp4j.Location(
                uri(file), at(file).map(buffer -> buffer.range(at)).orElse(new Range(point, point)));
    }
}
