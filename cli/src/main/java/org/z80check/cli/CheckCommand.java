package org.z80check.cli;

import org.z80check.api.internal.Search;
import org.z80check.api.internal.Workflows;
import org.z80check.spec.result.Result;
import picocli.CommandLine.Command;

@Command(name = "check", description = "Runs stored, boundary and random cases, then has a short try at proof.")
final class CheckCommand extends RunCommand {
    CheckCommand(Console console) {
        super(console);
    }

    @Override
    Result run(Search search) {
        return Workflows.check(search);
    }
}
