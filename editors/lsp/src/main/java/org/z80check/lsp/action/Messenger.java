package org.z80check.lsp.action;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.lsp4j.ApplyWorkspaceEditParams;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.ShowDocumentCapabilities;
import org.eclipse.lsp4j.ShowDocumentParams;
import org.eclipse.lsp4j.TextDocumentEdit;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WindowClientCapabilities;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.WorkspaceEditCapabilities;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.LanguageClient;
import org.z80check.base.Printable;
import org.z80check.lsp.text.Buffer;

/** Shows the user something, in whichever way the editor can. */
public record Messenger(LanguageClient client, ClientCapabilities abilities) {
    public void tell(MessageType type, String text) {
        // VS Code makes a link of [this](command:that), even in a message.
        client.showMessage(new MessageParams(type, Printable.masked(text, "\n").replace("](", "] (")));
    }

    /** An {@code external} file is for a browser. */
    void show(Path file, boolean external) {
        ShowDocumentParams params = new ShowDocumentParams(file.toUri().toString());
        params.setExternal(external);
        params.setTakeFocus(true);
        boolean canShow = Optional.ofNullable(abilities.getWindow())
                .map(WindowClientCapabilities::getShowDocument)
                .filter(ShowDocumentCapabilities::isSupport)
                .isPresent();
        if (!canShow
                || !client.showDocument(params)
                        .thenApply(result -> result != null && result.isSuccess())
                        .exceptionally(refused -> false)
                        .join()) {
            tell(MessageType.Info, "Wrote " + file);
        }
    }

    /** Whether the editor has made the edit. One that knows versions refuses it if the text has moved on. */
    boolean apply(String title, Buffer buffer, TextEdit edit) {
        boolean knowsVersions = Optional.ofNullable(abilities.getWorkspace())
                .map(WorkspaceClientCapabilities::getWorkspaceEdit)
                .map(WorkspaceEditCapabilities::getDocumentChanges)
                .orElse(false);
        WorkspaceEdit whole = knowsVersions
                ? new WorkspaceEdit(List.of(Either.forLeft(new TextDocumentEdit(
                        new VersionedTextDocumentIdentifier(buffer.uri(), buffer.version()), List.of(edit)))))
                : new WorkspaceEdit(Map.of(buffer.uri(), List.of(edit)));
        return client.applyEdit(new ApplyWorkspaceEditParams(whole, title))
                .thenApply(result -> result != null && result.isApplied())
                .exceptionally(refused -> false)
                .join();
    }
}
