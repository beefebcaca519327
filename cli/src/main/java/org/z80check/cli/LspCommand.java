package org.z80check.cli;

import java.io.PrintStream;
import org.z80check.lsp.Server;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "lsp",
        description = "Serves an editor over the Language Server Protocol, on standard input and output.",
        exitCodeList = {"0:the editor shut it down", "1:the editor went away", "70:a fault in z80check"})
final class LspCommand extends Subcommand {
    @Option(names = "--stdio", hidden = true, description = "Some editors add this flag unasked.")
    void acceptStdio(boolean unused) {}

    @Override
    public Integer call() {
        PrintStream protocol = System.out;
        // A library that printed anything would break the protocol.
        System.setOut(System.err);
        return Server.serve(System.in, protocol, console().stop());
    }
}
