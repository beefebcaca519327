package org.z80check.cli;

import org.z80check.workflow.Workflows;
import picocli.CommandLine.Command;

@Command(name = "prove", description = "Proves the routine right for every input, or finds where it is not.")
final class ProveCommand extends RunCommand {
    ProveCommand() {
        super(Workflows::prove);
    }
}
