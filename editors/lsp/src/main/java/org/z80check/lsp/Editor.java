package org.z80check.lsp;

import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.eclipse.lsp4j.services.LanguageClient;

/** The protocol's client, with one more notification, which an editor may ignore. */
public interface Editor extends LanguageClient {
    /** {@code text} counts the routines of each verdict. {@code failing} says that some error is marked. */
    record Tidings(boolean busy, boolean failing, String text) {}

    @JsonNotification("z80check/status")
    void status(Tidings tidings);
}
