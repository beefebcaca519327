package org.z80check.cli;

import org.z80check.workflow.Workflows;
import picocli.CommandLine.Command;

@Command(name = "check", description = "Runs stored, boundary and random cases, then has a short try at proof.")
final class CheckCommand extends RunCommand {
    CheckCommand() {
        super(Workflows::check);
    }
}
