package org.z80check.cli;

import org.z80check.base.Location;
import org.z80check.workflow.Workflows;
import org.z80check.workflow.job.Proving;
import org.z80check.workflow.job.Settings;
import picocli.CommandLine.Command;

@Command(name = "prove", description = "Proves the routine right for every input, or finds where it is not.")
final class ProveCommand extends RunCommand {
    ProveCommand() {
        super(Workflows::prove);
    }

    @Override
    void checkFlags(int routineCount, Settings settings) {
        if (settings.proving() instanceof Proving.Never) {
            throw Location.of("--no-proof").error("`prove` does nothing but prove", "Use `z80check check --no-proof`.");
        }
    }
}
