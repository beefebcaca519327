package org.z80check.lsp;

import static java.util.Objects.requireNonNull;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.jsonrpc.MessageConsumer;
import org.eclipse.lsp4j.jsonrpc.MessageProducer;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.json.ConcurrentMessageProcessor;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.json.StreamMessageProducer;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.jspecify.annotations.Nullable;

/** LSP4J's connection, but for finding the next message after one with a wrong length. Its own reader never does. */
final class ResyncingLauncher extends LSPLauncher.Builder<Editor> {
    private static final Pattern LENGTH = Pattern.compile("(?i)content-length: *+([0-9]{1,8}) *+$");

    private @Nullable MessageProducer reader;

    @Override
    protected RemoteEndpoint createRemoteEndpoint(MessageJsonHandler json) {
        RemoteEndpoint endpoint = super.createRemoteEndpoint(json);
        reader = new StreamMessageProducer(input, json, endpoint) {
            @Override
            protected void parseHeader(String line, Headers headers) {
                Matcher length = LENGTH.matcher(line);
                if (length.find()) {
                    headers.contentLength = Integer.parseInt(length.group(1));
                }
            }
        };
        return endpoint;
    }

    @Override
    protected ConcurrentMessageProcessor createMessageProcessor(
            MessageProducer usual, MessageConsumer consumer, Editor editor) {
        return super.createMessageProcessor(requireNonNull(reader), consumer, editor);
    }
}
