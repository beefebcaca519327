package org.z80check.lsp;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.CodeLensParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverCapabilities;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.InlayHintParams;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.jspecify.annotations.Nullable;
import org.z80check.base.Threads;
import org.z80check.lsp.action.Offers;
import org.z80check.lsp.assembly.LabelNotes;
import org.z80check.lsp.assembly.LineCosts;
import org.z80check.lsp.contract.ContractHelp;
import org.z80check.lsp.review.Overview;
import org.z80check.lsp.review.Reviewer;
import org.z80check.lsp.text.Buffer;
import org.z80check.lsp.text.Caret;

/** Answers for open files. Each request waits on a thread of its own, so that edits are taken in meanwhile. */
final class Documents implements TextDocumentService {
    /** An editor that can be told to ask again gets a first answer sooner. */
    private static final Duration BRIEF = Duration.ofSeconds(1);

    private static final Duration LONG = Duration.ofSeconds(15);

    private final Supplier<Session> session;

    Documents(Supplier<Session> session) {
        this.session = session;
    }

    @Override
    public void didOpen(DidOpenTextDocumentParams params) {
        TextDocumentItem item = params.getTextDocument();
        Buffer.of(item.getUri(), item.getVersion(), item.getText())
                .ifPresent(session.get().reviewer()::put);
    }

    /** The server asks for the whole text each time. */
    @Override
    public void didChange(DidChangeTextDocumentParams params) {
        VersionedTextDocumentIdentifier document = params.getTextDocument();
        Lists.immutable
                .withAll(params.getContentChanges())
                .getLastOptional()
                .flatMap(change -> Buffer.of(document.getUri(), document.getVersion(), change.getText()))
                .ifPresent(session.get().reviewer()::put);
    }

    @Override
    public void didClose(DidCloseTextDocumentParams params) {
        session.get().reviewer().remove(params.getTextDocument().getUri());
    }

    @Override
    public void didSave(DidSaveTextDocumentParams params) {
        Buffer.pathOf(params.getTextDocument().getUri()).ifPresent(session.get()::saved);
    }

    @Override
    public CompletableFuture<@Nullable Hover> hover(HoverParams params) {
        return answer(
                        params.getTextDocument(),
                        Overview::isSettled,
                        LONG,
                        (overview, buffer) -> Caret.at(buffer, params.getPosition())
                                .flatMap(caret -> (buffer.kind() == Buffer.Kind.CONTRACT
                                                ? new ContractHelp(overview, caret).hover()
                                                : overview.sheet(buffer.path())
                                                        .flatMap(sheet -> LabelNotes.hover(overview, sheet, caret)))
                                        .map(text ->
                                                new Hover(verbatim(session.get().shorten(text)), caret.range()))))
                .thenApply(found -> found.orElse(null));
    }

    @Override
    public CompletableFuture<List<? extends CodeLens>> codeLens(CodeLensParams params) {
        Duration patience = Publisher.canRefreshLenses(session.get().abilities()) ? BRIEF : LONG;
        return answer(
                        params.getTextDocument(),
                        Overview::isSettled,
                        patience,
                        (overview, buffer) ->
                                overview.sheet(buffer.path()).map(sheet -> LabelNotes.lenses(overview, sheet, buffer)))
                .thenApply(found -> found.orElse(List.of()));
    }

    @Override
    public CompletableFuture<List<InlayHint>> inlayHint(InlayHintParams params) {
        return answer(
                        params.getTextDocument(),
                        (overview, file) -> overview.stage() != Overview.Stage.READ,
                        LONG,
                        (overview, buffer) -> overview.sheet(buffer.path())
                                .map(sheet -> LineCosts.of(sheet, buffer, params.getRange())))
                .thenApply(found -> found.orElse(List.of()));
    }

    /** An editor may wait for these before it saves, or before it shows those of other extensions. */
    @Override
    public CompletableFuture<List<Either<Command, CodeAction>>> codeAction(CodeActionParams params) {
        List<String> kinds = params.getContext().getOnly();
        return answer(
                        params.getTextDocument(),
                        Overview::isSettled,
                        BRIEF,
                        (overview, buffer) -> Optional.of(Offers.of(overview, buffer, params.getRange())
                                .select(action ->
                                        kinds == null || kinds.stream().anyMatch(action.getKind()::startsWith))
                                .collect(Either::<Command, CodeAction>forRight)
                                .castToList()))
                .thenApply(found -> found.orElse(List.of()));
    }

    @Override
    public CompletableFuture<Either<List<CompletionItem>, CompletionList>> completion(CompletionParams params) {
        return inContract(params, ContractHelp::completions)
                .thenApply(found -> Either.forRight(found.orElseGet(() -> new CompletionList(List.of()))));
    }

    @Override
    public CompletableFuture<Either<List<? extends org.eclipse.lsp4j.Location>, List<? extends LocationLink>>>
            definition(DefinitionParams params) {
        return inContract(params, ContractHelp::definitions)
                .thenApply(found -> Either.forLeft(found.orElse(List.of())));
    }

    /** Editors set plain text out badly, and no name can break out of a fence that is longer than any in the text. */
    private MarkupContent verbatim(String text) {
        boolean takesMarkdown = Optional.ofNullable(session.get().abilities().getTextDocument())
                .map(TextDocumentClientCapabilities::getHover)
                .map(HoverCapabilities::getContentFormat)
                .filter(formats -> formats.contains(MarkupKind.MARKDOWN))
                .isPresent();
        String fence = "`".repeat(3 + StringUtils.countMatches(text, '`'));
        return takesMarkdown
                ? new MarkupContent(MarkupKind.MARKDOWN, fence + "text\n" + text + "\n" + fence)
                : new MarkupContent(MarkupKind.PLAINTEXT, text);
    }

    /** Assembly is left to the user's own extension, which must not have to wait. */
    private <T> CompletableFuture<Optional<T>> inContract(
            TextDocumentPositionParams params, Function<ContractHelp, T> question) {
        return params.getTextDocument().getUri().endsWith(".contract")
                ? answer(
                        params.getTextDocument(),
                        (overview, file) -> true,
                        BRIEF,
                        (overview, buffer) -> Caret.at(buffer, params.getPosition())
                                .map(caret -> question.apply(new ContractHelp(overview, caret))))
                : CompletableFuture.completedFuture(Optional.empty());
    }

    private <T> CompletableFuture<Optional<T>> answer(
            TextDocumentIdentifier document,
            BiPredicate<Overview, Path> enough,
            Duration patience,
            BiFunction<Overview, Buffer, Optional<T>> question) {
        Reviewer reviewer = session.get().reviewer();
        return reviewer.projects()
                .buffers()
                .at(document.getUri())
                .map(Buffer::path)
                .map(file -> CompletableFuture.supplyAsync(
                        () -> {
                            Overview overview = reviewer.await(now -> enough.test(now, file), patience)
                                    .overview();
                            return overview.buffers().at(file).flatMap(buffer -> question.apply(overview, buffer));
                        },
                        Threads.POOL))
                .orElseGet(() -> CompletableFuture.completedFuture(Optional.empty()));
    }
}
