package org.z80check.lsp;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.z80check.base.Stop;
import org.z80check.base.TemporaryFolder;
import org.z80check.lsp.action.Errands;
import org.z80check.lsp.action.Messenger;
import org.z80check.lsp.action.SaveBuilds;
import org.z80check.lsp.review.Reviewer;
import org.z80check.lsp.text.Buffer;
import org.z80check.lsp.text.Buffers;

/** What the server has once the editor has said where the workspace is. */
final class Session implements AutoCloseable {
    private static final String PURPOSE = "lsp";

    private final ImmutableList<Path> folders;
    private final ClientCapabilities abilities;
    private final TemporaryFolder scratch;
    private final Reviewer reviewer;
    private final SaveBuilds builds;
    private final Errands errands;
    private final Stop stop = Stop.onRequest();

    Session(InitializeParams params, Editor editor) {
        Buffers none = Buffers.none(roots(params));
        folders = none.folders();
        abilities = Objects.requireNonNullElseGet(params.getCapabilities(), ClientCapabilities::new);
        TemporaryFolder.sweep(PURPOSE);
        scratch = Uncheck.get(() -> new TemporaryFolder(PURPOSE));
        Publisher publisher = new Publisher(editor, abilities, this::shorten);
        Messenger messenger = new Messenger(editor, abilities);
        boolean isTrusted = params.getInitializationOptions() instanceof JsonObject options
                && new JsonPrimitive(true).equals(options.get("trusted"));
        reviewer = new Reviewer(none, scratch.root().resolve("proofs"), publisher::accept);
        builds = new SaveBuilds(isTrusted, messenger, stop, publisher::acceptBuilds);
        errands = new Errands(reviewer, messenger, scratch.root());
    }

    Reviewer reviewer() {
        return reviewer;
    }

    Errands errands() {
        return errands;
    }

    ClientCapabilities abilities() {
        return abilities;
    }

    void saved(Path file) {
        builds.saved(file, reviewer.projects().buffers());
    }

    void poll() {
        if (!builds.isRunning()) {
            reviewer.poll();
        }
    }

    /** Names files from the workspace's folder on. */
    String shorten(String text) {
        return folders.size() == 1 && folders.getOnly().getParent() != null
                ? text.replace(folders.getOnly() + File.separator, "")
                : text;
    }

    @Override
    public void close() {
        stop.request();
        reviewer.close();
        builds.awaitEnd();
        scratch.close();
    }

    @SuppressWarnings("deprecation") // Some editors give only the root.
    private static ImmutableList<Path> roots(InitializeParams params) {
        return Lists.immutable.fromStream(Stream.concat(
                        Stream.ofNullable(params.getWorkspaceFolders())
                                .flatMap(List::stream)
                                .map(WorkspaceFolder::getUri),
                        Stream.ofNullable(params.getRootUri()))
                .flatMap(uri -> Buffer.spelling(uri).stream())
                .distinct());
    }
}
