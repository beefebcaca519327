package org.z80check.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.eclipse.lsp4j.ApplyWorkspaceEditParams;
import org.eclipse.lsp4j.ApplyWorkspaceEditResponse;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CodeLensParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.InlayHintParams;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ShowDocumentCapabilities;
import org.eclipse.lsp4j.ShowDocumentParams;
import org.eclipse.lsp4j.ShowDocumentResult;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WindowClientCapabilities;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.z80check.base.Stop;
import org.z80check.base.Threads;

/** An editor that talks to a server of its own, through pipes. Lines count from 1, as on screen. */
final class Typist implements Editor, AutoCloseable {
    private static final long PATIENCE_SECONDS = 120;

    private final Path root;
    private final OutputStream wire;
    private final CompletableFuture<Integer> exitCode;
    private final Stop stop = Stop.onRequest();
    private final Map<String, Integer> versions = new HashMap<>();
    private final List<PublishDiagnosticsParams> published = new CopyOnWriteArrayList<>();
    private volatile Tidings status = new Tidings(true, false, "");

    final LanguageServer server;
    final List<String> messages = new CopyOnWriteArrayList<>();
    final List<ShowDocumentParams> shown = new CopyOnWriteArrayList<>();
    final List<TextEdit> edits = new CopyOnWriteArrayList<>();

    Typist(Path root) throws IOException {
        this(root, false);
    }

    @SuppressWarnings("deprecation")
    Typist(Path root, boolean trusted) throws IOException {
        this.root = root;
        Pipe up = Pipe.open();
        Pipe down = Pipe.open();
        wire = Channels.newOutputStream(up.sink());
        exitCode = CompletableFuture.supplyAsync(
                () -> Server.serve(Channels.newInputStream(up.source()), Channels.newOutputStream(down.sink()), stop),
                Threads.POOL);
        Launcher<LanguageServer> launcher = LSPLauncher.createClientLauncher(
                this,
                Channels.newInputStream(down.source()),
                wire,
                Executors.newCachedThreadPool(Threads::daemon),
                consumer -> consumer);
        launcher.startListening();
        server = launcher.getRemoteProxy();
        InitializeParams params = new InitializeParams();
        params.setRootUri(root.toUri().toString());
        params.setCapabilities(new ClientCapabilities());
        params.getCapabilities().setWindow(new WindowClientCapabilities());
        params.getCapabilities().getWindow().setShowDocument(new ShowDocumentCapabilities(true));
        params.setInitializationOptions(Map.of("trusted", trusted));
        get(server.initialize(params));
        server.initialized(new InitializedParams());
    }

    /** A {@code |} ends a line. */
    static String text(String lines) {
        return lines.replace('|', '\n') + "\n";
    }

    static void write(Path file, String lines) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text(lines));
    }

    static <T> T get(CompletableFuture<T> answer) {
        return answer.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
    }

    void until(BooleanSupplier holds) {
        Stop deadline = Stop.onRequest().orAfter(Duration.ofSeconds(PATIENCE_SECONDS));
        while (!holds.getAsBoolean()) {
            assertThat(deadline.isDue())
                    .as("waiting, with %s, %s and %s", status, messages, published)
                    .isFalse();
            LockSupport.parkNanos(5_000_000);
        }
    }

    void open(String file) throws IOException {
        versions.put(file, 1);
        documents()
                .didOpen(new DidOpenTextDocumentParams(
                        new TextDocumentItem(uri(file), "asm", 1, Files.readString(root.resolve(file)))));
    }

    void type(String file, String lines) {
        documents()
                .didChange(new DidChangeTextDocumentParams(
                        new VersionedTextDocumentIdentifier(uri(file), versions.merge(file, 1, Integer::sum)),
                        List.of(new TextDocumentContentChangeEvent(text(lines)))));
    }

    void save(String file) {
        documents().didSave(new DidSaveTextDocumentParams(id(file)));
    }

    void close(String file) {
        versions.remove(file);
        documents().didClose(new DidCloseTextDocumentParams(id(file)));
    }

    void send(String bytes) throws IOException {
        wire.write(bytes.getBytes(UTF_8));
    }

    /** What is marked in an open file once its newest text has been checked, each as its severity, line and message. */
    List<String> marks(String file) {
        until(() -> latest(file)
                        .filter(params -> versions.get(file).equals(params.getVersion()))
                        .isPresent()
                && !status.busy());
        return marksNow(file);
    }

    List<String> marksNow(String file) {
        return latest(file).stream()
                .flatMap(params -> params.getDiagnostics().stream())
                .map(each ->
                        each.getSeverity() + " " + (each.getRange().getStart().getLine() + 1) + " " + each.getMessage())
                .toList();
    }

    List<PublishDiagnosticsParams> published() {
        return List.copyOf(published);
    }

    Tidings status() {
        return status;
    }

    List<String> lenses(String file) {
        return get(documents().codeLens(new CodeLensParams(id(file)))).stream()
                .map(lens -> lens.getRange().getStart().getLine() + 1 + " "
                        + lens.getCommand().getTitle())
                .toList();
    }

    List<String> hints(String file) {
        return get(documents().inlayHint(new InlayHintParams(id(file), new Range(at(1, 1), at(1000, 1))))).stream()
                .map(hint -> hint.getPosition().getLine() + 1 + hint.getLabel().getLeft())
                .toList();
    }

    String hover(String file, int line, int column) {
        Hover hover = get(documents().hover(new HoverParams(id(file), at(line, column))));
        return hover == null ? "" : hover.getContents().getRight().getValue();
    }

    List<String> completions(String file, int line, int column) {
        return get(documents().completion(new CompletionParams(id(file), at(line, column))))
                .getRight()
                .getItems()
                .stream()
                .map(CompletionItem::getLabel)
                .toList();
    }

    List<String> definitions(String file, int line, int column) {
        return get(documents().definition(new DefinitionParams(id(file), at(line, column)))).getLeft().stream()
                .map(place -> root.relativize(Path.of(URI.create(place.getUri()))) + ":"
                        + (place.getRange().getStart().getLine() + 1))
                .toList();
    }

    List<CodeAction> actions(String file, int line) {
        marks(file);
        return get(documents()
                        .codeAction(new CodeActionParams(
                                id(file), new Range(at(line, 1), at(line, 1)), new CodeActionContext(List.of()))))
                .stream()
                .map(Either::getRight)
                .toList();
    }

    CompletableFuture<Object> act(String file, int line, String title) {
        Command command = actions(file, line).stream()
                .filter(each -> each.getTitle().contains(title))
                .findFirst()
                .orElseThrow()
                .getCommand();
        return server.getWorkspaceService()
                .executeCommand(new ExecuteCommandParams(command.getCommand(), command.getArguments()));
    }

    int leave() {
        server.exit();
        return get(exitCode);
    }

    @Override
    public void close() throws IOException {
        stop.request();
        get(exitCode);
        wire.close();
    }

    @Override
    public void status(Tidings tidings) {
        status = tidings;
    }

    @Override
    public void publishDiagnostics(PublishDiagnosticsParams params) {
        published.add(params);
    }

    @Override
    public void showMessage(MessageParams params) {
        messages.add(params.getMessage());
    }

    @Override
    public CompletableFuture<ShowDocumentResult> showDocument(ShowDocumentParams params) {
        shown.add(params);
        return CompletableFuture.completedFuture(new ShowDocumentResult(true));
    }

    @Override
    public CompletableFuture<ApplyWorkspaceEditResponse> applyEdit(ApplyWorkspaceEditParams params) {
        params.getEdit().getChanges().values().forEach(edits::addAll);
        return CompletableFuture.completedFuture(new ApplyWorkspaceEditResponse(true));
    }

    @Override
    public CompletableFuture<MessageActionItem> showMessageRequest(ShowMessageRequestParams params) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void logMessage(MessageParams params) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void telemetryEvent(Object event) {
        throw new UnsupportedOperationException();
    }

    private Optional<PublishDiagnosticsParams> latest(String file) {
        return published.stream()
                .filter(params -> params.getUri().equals(uri(file)))
                .reduce((earlier, later) -> later);
    }

    private TextDocumentService documents() {
        return server.getTextDocumentService();
    }

    private String uri(String file) {
        return root.resolve(file).toUri().toString();
    }

    private TextDocumentIdentifier id(String file) {
        return new TextDocumentIdentifier(uri(file));
    }

    private static Position at(int line, int column) {
        return new Position(line - 1, column - 1);
    }
}
