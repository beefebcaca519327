package org.z80check.cli;

import org.z80check.api.internal.Search;
import org.z80check.api.internal.Workflows;
import org.z80check.spec.result.Result;
import picocli.CommandLine.Command;

@Command(name = "prove", description = "Proves the routine right for every input, or finds where it is not.")
final class ProveCommand extends RunCommand {
    ProveCommand(Console console) {
        super(console);
    }

    @Override
    Result run(Search search) {
        return Workflows.prove(search);
    }
}
