package org.z80check.lsp;

import com.google.gson.JsonPrimitive;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionOptions;
import org.eclipse.lsp4j.CodeLensOptions;
import org.eclipse.lsp4j.CompletionOptions;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.ExecuteCommandOptions;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.SaveOptions;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.jspecify.annotations.Nullable;
import org.z80check.base.Stop;
import org.z80check.base.Threads;
import org.z80check.lsp.action.Errand;
import org.z80check.lsp.action.Errands;
import org.z80check.workflow.watch.FileWatch;

/** The language server: its start, its end, and the requests that are about no one file. */
public final class Server implements LanguageServer, WorkspaceService {
    private final Documents documents = new Documents(this::session);
    private final CompletableFuture<Editor> editor = new CompletableFuture<>();

    private volatile @Nullable Session session;
    private volatile boolean isShutDown;
    private volatile boolean hasExited;

    private Server() {}

    /** Serves one editor until it leaves or the stop is due, and gives the exit code that the protocol asks for. */
    public static int serve(InputStream in, OutputStream out, Stop stop) {
        Server server = new Server();
        ExecutorService reader = Executors.newSingleThreadExecutor(Threads::daemon);
        Launcher<Editor> launcher = new ResyncingLauncher()
                .setLocalService(server)
                .setRemoteInterface(Editor.class)
                .setInput(in)
                .setOutput(out)
                .setExecutorService(reader)
                .validateMessages(true)
                .create();
        server.editor.complete(launcher.getRemoteProxy());
        Future<Void> listening = launcher.startListening();
        while (!listening.isDone() && !server.hasExited && !stop.isDue()) {
            LockSupport.parkNanos(FileWatch.POLL.toNanos());
            Optional.ofNullable(server.session).ifPresent(Session::poll);
        }
        Optional.ofNullable(server.session).ifPresent(Session::close);
        reader.shutdown();
        return server.isShutDown ? 0 : 1;
    }

    @Override
    public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
        if (session != null) {
            throw refusal(ResponseErrorCode.InvalidRequest, "the server is already initialized");
        }
        session = new Session(params, editor.join());
        TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
        sync.setOpenClose(true);
        sync.setChange(TextDocumentSyncKind.Full);
        sync.setSave(new SaveOptions(false));
        ServerCapabilities offered = new ServerCapabilities();
        offered.setTextDocumentSync(sync);
        offered.setHoverProvider(true);
        offered.setCodeLensProvider(new CodeLensOptions(false));
        offered.setInlayHintProvider(true);
        offered.setCodeActionProvider(new CodeActionOptions(
                List.of(CodeActionKind.QuickFix, CodeActionKind.Refactor, CodeActionKind.RefactorRewrite)));
        offered.setCompletionProvider(new CompletionOptions());
        offered.setDefinitionProvider(true);
        offered.setExecuteCommandProvider(new ExecuteCommandOptions(
                Stream.of(Errand.values()).map(Errand::id).toList()));
        return CompletableFuture.completedFuture(new InitializeResult(
                offered, new ServerInfo("z80check", Server.class.getPackage().getImplementationVersion())));
    }

    @Override
    public void initialized(InitializedParams params) {
        session().reviewer().restart(Sets.immutable.empty());
    }

    @Override
    public CompletableFuture<@Nullable Object> executeCommand(ExecuteCommandParams params) {
        Errands errands = session().errands();
        List<String> words = Stream.ofNullable(params.getArguments())
                .flatMap(List::stream)
                .flatMap(each -> each instanceof JsonPrimitive word ? Stream.of(word.getAsString()) : Stream.empty())
                .toList();
        Errand errand = Errand.named(params.getCommand())
                .filter(unused -> words.size() == 2)
                .orElseThrow(() -> refusal(
                        ResponseErrorCode.InvalidParams, "no code action has this command with these arguments"));
        return Threads.start(() -> errands.run(errand, words.get(0), words.get(1)))
                .thenApply(done -> null);
    }

    @Override
    public CompletableFuture<@Nullable Object> shutdown() {
        isShutDown = true;
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void exit() {
        hasExited = true;
    }

    @Override
    public TextDocumentService getTextDocumentService() {
        return documents;
    }

    @Override
    public WorkspaceService getWorkspaceService() {
        return this;
    }

    /** It has no settings but those of {@link #initialize}. */
    @Override
    public void didChangeConfiguration(DidChangeConfigurationParams params) {}

    /** It watches the files itself, since not every editor can. */
    @Override
    public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {}

    @Override
    public void setTrace(SetTraceParams params) {}

    private Session session() {
        return Optional.ofNullable(session)
                .orElseThrow(() -> refusal(ResponseErrorCode.ServerNotInitialized, "the server is not initialized"));
    }

    private static ResponseErrorException refusal(ResponseErrorCode code, String reason) {
        return new ResponseErrorException(new ResponseError(code, reason, null));
    }
}
