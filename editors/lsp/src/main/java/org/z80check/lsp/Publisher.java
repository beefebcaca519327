package org.z80check.lsp;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.bag.Bag;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.multimap.list.ImmutableListMultimap;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeLensWorkspaceCapabilities;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.InlayHintWorkspaceCapabilities;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.z80check.base.Printable;
import org.z80check.base.Stop;
import org.z80check.base.Threads;
import org.z80check.lsp.action.SaveBuilds;
import org.z80check.lsp.review.Mark;
import org.z80check.lsp.review.Overview;
import org.z80check.lsp.text.Buffer;
import org.z80check.lsp.text.Buffers;

/** Tells the editor what has changed in the marks and the status. It has a thread of its own, so a slow editor holds nothing up. */
final class Publisher {
    /** A file with no error yet keeps its old marks for this long, so that they do not flicker while it is checked. */
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private record News(Optional<Overview> overview, Stop patience) {}

    private final Editor editor;
    private final ClientCapabilities abilities;
    private final UnaryOperator<String> shorten;
    private final Executor worker = Executors.newSingleThreadExecutor(Threads::daemon);
    private final MutableMap<Path, PublishDiagnosticsParams> published = Maps.mutable.empty();
    private volatile News news = new News(Optional.empty(), Stop.onRequest().orAfter(PATIENCE));
    private volatile SaveBuilds.Activity builds = new SaveBuilds.Activity(false, Lists.immutable.empty());
    private Editor.Tidings status = new Editor.Tidings(false, false, "");

    Publisher(Editor editor, ClientCapabilities abilities, UnaryOperator<String> shorten) {
        this.editor = editor;
        this.abilities = abilities;
        this.shorten = shorten;
    }

    /** There is none while the last is outdated. One thread calls this at a time. */
    void accept(Optional<Overview> overview) {
        news = new News(
                overview,
                overview.isPresent() ? news.patience() : Stop.onRequest().orAfter(PATIENCE));
        worker.execute(this::publish);
        if (overview.isEmpty()) {
            CompletableFuture.delayedExecutor(PATIENCE.toMillis(), TimeUnit.MILLISECONDS, worker)
                    .execute(() -> {
                        if (news.overview()
                                .filter(now -> now.stage() != Overview.Stage.DONE)
                                .isPresent()) {
                            publish();
                        }
                    });
        }
    }

    void acceptBuilds(SaveBuilds.Activity latest) {
        builds = latest;
        worker.execute(this::publish);
    }

    private void publish() {
        News latest = news;
        if (latest.overview().isEmpty()) {
            tell(new Editor.Tidings(true, false, "checking"));
            return;
        }
        Overview overview = latest.overview().get();
        boolean isDone = overview.stage() == Overview.Stage.DONE;
        boolean isDue = isDone || latest.patience().isDue();
        ImmutableList<Mark> marks = overview.marks().newWithAll(builds.failures());
        Bag<String> words = overview.routines()
                .countBy(each -> each.word()
                        + (each.program().filter(program -> !program.isSource()).isPresent() ? " as last built" : ""));
        Editor.Tidings tidings = builds.isRunning()
                ? new Editor.Tidings(true, false, "building")
                : new Editor.Tidings(
                        !isDone,
                        marks.anySatisfy(mark -> mark.severity() == DiagnosticSeverity.Error),
                        words.toSet()
                                .toSortedList()
                                .collect(word -> words.occurrencesOf(word) + " " + word)
                                .makeString(", "));
        if (!isDone) {
            tell(tidings);
        }
        ImmutableListMultimap<Path, Mark> byFile = marks.groupBy(Mark::file);
        for (Path file : Sets.mutable
                .withAll(published.keySet())
                .withAll(byFile.keysView())
                .withAll(overview.buffers().byPath().keysView())) {
            PublishDiagnosticsParams params = diagnostics(overview.buffers(), file, byFile.get(file));
            if (isDue || hasNewError(file, params)) {
                publish(file, params);
            }
        }
        // The editor is told that the work is done only once it has all the marks.
        tell(tidings);
        if (isDue) {

            refresh();
        }
    }

    private PublishDiagnosticsParams diagnostics(Buffers buffers, Path file, ImmutableList<Mark> marks) {
        return new PublishDiagnosticsParams(
                buffers.uri(file),
                marks.toSortedListBy(mark -> mark.at().line())
                        .collect(mark -> new Diagnostic(
                                buffers.locate(mark.at()).getRange(),
                                Printable.masked(shorten.apply(mark.message()), "\n\t"),
                                mark.severity(),
                                "z80check",
                                mark.code().isEmpty() ? null : mark.code())),
                buffers.at(file).map(Buffer::version).orElse(null));
    }

    private boolean hasNewError(Path file, PublishDiagnosticsParams params) {
        List<Diagnostic> known = Optional.ofNullable(published.get(file))
                .filter(before -> Objects.equals(before.getVersion(), params.getVersion()))
                .map(PublishDiagnosticsParams::getDiagnostics)
                .orElse(List.of());
        return params.getDiagnostics().stream()
                .anyMatch(each -> each.getSeverity() == DiagnosticSeverity.Error && !known.contains(each));
    }

    private void publish(Path file, PublishDiagnosticsParams params) {
        PublishDiagnosticsParams before = params.getDiagnostics().isEmpty() && params.getVersion() == null
                ? published.remove(file)
                : published.put(file, params);
        if (before != null
                && !before.getUri().equals(params.getUri())
                && !before.getDiagnostics().isEmpty()) {
            // An editor may take two spellings of one file for two files.
            editor.publishDiagnostics(new PublishDiagnosticsParams(before.getUri(), List.of()));
        }
        if (!params.equals(before)) {
            editor.publishDiagnostics(params);
        }
    }

    static boolean canRefreshLenses(ClientCapabilities abilities) {
        return Optional.ofNullable(abilities.getWorkspace())
                .map(WorkspaceClientCapabilities::getCodeLens)
                .map(CodeLensWorkspaceCapabilities::getRefreshSupport)
                .orElse(false);
    }

    /** An edit to one file may change the costs in another. */
    @SuppressWarnings("FutureReturnValueIgnored") // The editor's answer says nothing.
    private void refresh() {
        if (canRefreshLenses(abilities)) {
            editor.refreshCodeLenses();
        }
        if (Optional.ofNullable(abilities.getWorkspace())
                .map(WorkspaceClientCapabilities::getInlayHint)
                .map(InlayHintWorkspaceCapabilities::getRefreshSupport)
                .orElse(false)) {
            editor.refreshInlayHints();
        }
    }

    private void tell(Editor.Tidings now) {
        if (!now.equals(status)) {
            status = now;
            editor.status(now);
        }
    }
}
