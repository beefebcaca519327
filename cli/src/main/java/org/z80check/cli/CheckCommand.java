package org.z80check.cli;

import org.z80check.base.Location;
import org.z80check.workflow.Workflows;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "check", description = "Runs stored, boundary and random cases, then has a short try at proof.")
final class CheckCommand extends RunCommand {
    @Option(names = "--watch", description = "Checks again whatever a saved file affects, until Ctrl-C.")
    private boolean watch;

    CheckCommand() {
        super(Workflows::check);
    }

    @Override
    public Integer call() {
        if (watch && baselines().saveTo().isPresent()) {
            throw Location.of("--save-baseline")
                    .error(
                            "with --watch, it would accept each slowdown as you save it",
                            "Save the baseline in a run of its own.");
        }
        return watch ? new WatchLoop(this).run() : super.call();
    }
}
